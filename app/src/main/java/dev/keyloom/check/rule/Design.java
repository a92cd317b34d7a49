package dev.keyloom.check.rule;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Subject;
import dev.keyloom.check.statement.Paraphrase;
import dev.keyloom.forecast.Forecast;
import dev.keyloom.forecast.PatternForecast;
import dev.keyloom.forecast.call.Touch;
import dev.keyloom.forecast.shape.CannotJudge;
import dev.keyloom.forecast.shape.Counts;
import dev.keyloom.forecast.shape.Selectivity;
import dev.keyloom.model.Model;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Intent;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.Statement;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.Database;
import dev.keyloom.run.pattern.Instruction;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.Writing;
import dev.keyloom.run.plan.Lookup;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.syntax.RefusedException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;

/** A model with all that has been worked out from it, for the rules to look at. */
public record Design(Model model, Mappings mappings, Forecast forecast, Database database) {
    /** The rules see each plain statement as the step that does the same. */
    public static Design of(Sample sample, Forecast forecast) {
        List<Program> written =
                forecast.patterns().stream().map(PatternForecast::program).toList();
        List<Program> said = written.stream()
                .map(program -> Paraphrase.of(program, sample.mappings()))
                .toList();
        return new Design(
                sample.model(),
                sample.mappings(),
                said.equals(written) ? forecast : forecast.updatedTo(sample.model(), sample.mappings(), said),
                sample.database());
    }

    /** The statement that stands at a place in the model. */
    Optional<Statement> statementAt(Subject subject) {
        return subject instanceof Subject.OfPattern(var name, var step, var _) && step.isPresent()
                ? model.pattern(name)
                        .map(pattern -> pattern.steps().get(step.getAsInt()))
                        .filter(Statement.class::isInstance)
                        .map(Statement.class::cast)
                : Optional.empty();
    }

    /** The entities that have items of their own, and keys for them. */
    Stream<Mapping> keyed() {
        return mappings.all().stream().filter(Mapping::isKeyed);
    }

    /** Those that the database serves. */
    Stream<Program> programs() {
        return forecast.patterns().stream()
                .map(PatternForecast::program)
                .filter(program -> !program.pattern().isServedElsewhere());
    }

    /** The requests of one kind in the patterns that can run. */
    <I extends Instruction> Stream<Use<I>> uses(Class<I> kind) {
        return programs().filter(Program::canRun).flatMap(program -> Use.allIn(program, kind));
    }

    Stream<CompiledStatement> statements() {
        return programs().filter(Program::canRun).flatMap(this::statementsOf);
    }

    Stream<CompiledStatement> statementsOf(Program program) {
        return Use.allIn(program, Instruction.Raw.class).map(use -> CompiledStatement.of(use, this));
    }

    Stream<Mappings.Link> links() {
        return mappings.all().stream().flatMap(child -> mappings.parentsOf(child).stream());
    }

    PatternForecast forecastOf(Program program) {
        return forecast.pattern(program.name()).orElseThrow();
    }

    /** Lines of evidence, and after them the cost of a call if the forecast can tell it. */
    List<String> withCost(Program program, String... lines) {
        PatternForecast pattern = forecastOf(program);
        return Stream.concat(
                        Stream.of(lines),
                        Stream.of("One call takes " + pattern.perCall())
                                .filter(_ -> pattern.call().missing().isEmpty()))
                .toList();
    }

    /** What one call takes for a request. */
    List<Touch> touchesOf(Use<?> use) {
        return forecastOf(use.program()).call().touches().stream()
                .filter(touch -> touch.step().step().equals(use.part().step())
                        && touch.handler().isEmpty())
                .toList();
    }

    boolean isFrequent(Program program) {
        return forecastOf(program).perSecond() >= model.scale().frequentFrom();
    }

    /** Whether a pattern would run in another form, or in another design. */
    static boolean wouldRun(AccessPattern pattern, Model design) {
        return Program.of(pattern, Mappings.of(design)).canRun();
    }

    Counts counts() {
        return new Counts(mappings, model.scale());
    }

    /** The declared maximum of what a read asks for, which is reached sooner or later. */
    static OptionalDouble allowedFor(Lookup lookup) {
        return lookup.mapping().entity().allRelations().stream()
                .filter(relation -> lookup.where().equalities().keySet().containsAll(relation.by()))
                .flatMap(relation -> relation.max().stream())
                .mapToDouble(BigDecimal::doubleValue)
                .min();
    }

    /** What a rate at the peak adds up to by the horizon. */
    double untilHorizon(double perSecond) {
        return model.scale().horizonMonths().isPresent() ? inDays(counts().horizonDays(), perSecond) : 0;
    }

    double inDays(double days, double perSecond) {
        return days * Duration.ofDays(1).toSeconds() * perSecond / model.scale().peakFactor();
    }

    /** The model in which no parent has more traffic than another, and so no more children unless that is declared. */
    Model withoutSkew() {
        return model.withEachEntity(entity -> entity.withProduction(
                entity.production().withHottestShare(Optional.empty()).withZipf(Optional.empty())));
    }

    /** How many items the patterns put each second, at the peak. */
    double creationsOf(Mapping mapping) {
        return uses(Writing.class)
                .filter(use -> use.part().mapping().equals(mapping)
                        && (use.part().step().kind() == Request.Kind.PUT
                                || use.intent().map(Intent::kind).equals(Optional.of(Intent.Kind.UPSERT))))
                .mapToDouble(use -> forecastOf(use.program()).perSecond())
                .sum();
    }

    Selectivity selectivity() {
        return new Selectivity(counts(), _ -> {});
    }

    double bytesOf(Mapping mapping, Source source) {
        return forecast.shapeOf(mapping).bytesIn(source);
    }

    Probe probeOf(Mapping mapping) {
        return new Probe(
                mapping,
                Item.of(mapping.complete(forecast.shapeOf(mapping).busiest().toMap())));
    }

    /** What cannot be judged has a note of the forecast's, and what is unsound a finding of its own. */
    static <T> Stream<Finding> each(Stream<T> subjects, Function<T, Optional<Finding>> rule) {
        return subjects.flatMap(subject -> {
            try {
                return rule.apply(subject).stream();
            } catch (CannotJudge | DesignException | RefusedException _) {
                return Stream.empty();
            }
        });
    }
}
