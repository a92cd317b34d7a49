package dev.keyloom.run.reshape;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Figures;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.entity.Shards;
import dev.keyloom.model.mapping.Counter;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.reshape.ReshapeForm.Part;
import dev.keyloom.run.reshape.ReshapeForm.Question;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The questions of each kind of step, with what a model has to offer for them. */
final class Interview {
    private static final String NO_RELATION =
            "No relation is left for this. An attribute that references another entity makes one";

    private final Model model;
    private final Mappings mappings;
    private final Map<Part, String> answers;
    private final String likelyEntity;
    private final List<Question> asked = new ArrayList<>();

    Interview(Model model, Map<Part, String> answers, String likelyEntity) {
        this.likelyEntity = likelyEntity;
        this.model = model;
        this.mappings = Mappings.of(model);
        this.answers = answers;
    }

    List<Question> asked() {
        return List.copyOf(asked);
    }

    /** Throws {@link EditRefusedException} where there is nothing to choose from. */
    Reshape stepOf(ReshapeForm.Kind kind) {
        return switch (kind) {
            case EMBED -> embed();
            case UN_EMBED ->
                new UnEmbed(choose(
                                Part.SUBJECT,
                                "Entity",
                                mappings.all().stream()
                                        .filter(each -> each.embedding().isPresent()),
                                Mapping::name,
                                "No entity is embedded")
                        .name());
            case COPY -> copy();
            case COUNT -> count();
            case REPARTITION -> {
                Mapping entity = ownEntity();
                yield new Repartition(entity.name(), partitionKeyOf(entity));
            }
            case MERGE -> merge();
            case KEEP_COUNT -> {
                Mappings.Link link = link(
                        "Child, and its parent",
                        each -> !each.embeds()
                                && Counter.amountsOf(each.child()).isEmpty());
                KeepCount.Place place = choose(
                        Part.OBJECT,
                        "Its number is",
                        Stream.of(KeepCount.Place.values()).sorted(Comparator.reverseOrder()),
                        KeepCount.Place::label,
                        "");
                yield new KeepCount(
                        link.child().name(), link.relation().name(), place, place.hasShards() ? shards() : 1);
            }
            case SHARD -> {
                Mapping entity = ownEntity();
                yield new Shard(
                        entity.name(),
                        choose(
                                Part.OBJECT,
                                "Key",
                                entity.keys().templates().keySet().stream(),
                                key -> key,
                                entity.name() + " has no keys yet"),
                        shards());
            }
            case VIEW -> {
                Mapping entity = ownEntity();
                String key = partitionKeyOf(entity);
                yield new AddView(entity.name(), type("As", entity.name() + "By" + Wording.capitalised(key)), key);
            }
        };
    }

    private Reshape embed() {
        Mappings.Link link = link(
                "Child, and its parent",
                each -> each.child().embedding().isEmpty() && !each.child().equals(each.parent()));
        String word = Layouts.lowerCamel(
                withoutStart(link.child().name(), link.parent().name()));
        String name = type("As", Embed.isOneToOne(link) || word.matches(".*[^s]s") ? word : Wording.plural(word));
        return new Embed(
                link.child().name(),
                link.relation().name(),
                name,
                Embed.rowIdOf(link, model)
                        .map(id -> choose(
                                Part.MANNER,
                                "Each row's " + id,
                                Stream.of(true, false),
                                keeps -> keeps ? "Kept" : "Dropped",
                                ""))
                        .orElse(true));
    }

    private Reshape copy() {
        Mappings.Link link = link("Child, and its parent", each -> !each.embeds());
        Stream<Attribute> originals = link.parent().attributes().stream()
                .filter(each -> !each.isComputed() && !link.parent().identity().contains(each.name()));
        String original = choose(
                        Part.OBJECT,
                        "The parent's",
                        originals,
                        Attribute::name,
                        link.parent().name() + " has nothing but its identity")
                .name();
        // An element that is called by its parent's id stands for that parent.
        boolean standsForParent = link.child().embedding().isPresent()
                && link.relation().by().equals(link.parent().identity());
        String stem = link.relation().by().getFirst().replaceFirst("(?i)_?id$", "");
        String name = type(
                "As",
                standsForParent || stem.isEmpty()
                        ? original
                        : stem
                                + (link.relation().by().getFirst().contains("_")
                                        ? "_" + original
                                        : Wording.capitalised(original)));
        return new CopyAttribute(
                link.child().name(),
                link.relation().name(),
                original,
                name,
                kept(Duplicate.Upkeep.FEED, Duplicate.Upkeep.TRANSACTION, Duplicate.Upkeep.FROZEN));
    }

    private Reshape count() {
        Mappings.Link link = link("Child, and its parent", each -> !each.embeds());
        String name = type("As", Layouts.lowerCamel(link.child().name()) + "Count");
        boolean canShareTransaction = model.target().transactsAcrossPartitions()
                || link.child().table().name().equals(link.parent().table().name());
        return new AddCount(
                link.child().name(),
                link.relation().name(),
                name,
                canShareTransaction
                        ? kept(Duplicate.Upkeep.TRANSACTION, Duplicate.Upkeep.FEED)
                        : kept(Duplicate.Upkeep.FEED, Duplicate.Upkeep.TRANSACTION));
    }

    private Reshape merge() {
        String kind = model.target().table();
        String needsTwo = "It takes two " + kind + "s";
        String table = choose(Part.SUBJECT, Wording.capitalised(kind), model.tables().stream(), Table::name, needsTwo)
                .name();
        Stream<String> ofParents = mappings.in(table).stream()
                .flatMap(child -> mappings.parentsOf(child).stream())
                .map(Mappings.Link::parent)
                .filter(Mapping::hasTable)
                .map(parent -> parent.table().name());
        String into = choose(
                Part.OBJECT,
                "Into",
                Stream.concat(ofParents, model.tables().stream().map(Table::name))
                        .distinct()
                        .filter(name -> !name.equals(table)),
                name -> name,
                needsTwo);
        return new Merge(table, into, type("Called", into));
    }

    private int shards() {
        return Figures.wholeNumber(type("Shards", Integer.toString(Shards.DEFAULT.count())), 1, Shards.MAX_COUNT)
                .orElse(1);
    }

    private Mapping ownEntity() {
        return choose(
                Part.SUBJECT,
                "Entity",
                mappings.all().stream().filter(each -> each.embedding().isEmpty()),
                Mapping::name,
                "The model has no entity yet");
    }

    /** Those that lead to a parent come first. What can change comes late, and the key that it has now last. */
    private String partitionKeyOf(Mapping entity) {
        Stream<String> held = mappings.parentsOf(entity).stream().flatMap(link -> link.relation().by().stream());
        List<String> present = entity.partitionAttributes();
        Stream<String> scalars = entity.attributes().stream()
                .filter(each -> each.type().stored().isScalar())
                .map(Attribute::name);
        return choose(
                Part.OBJECT,
                "Partitioned by",
                Stream.of(held, scalars, Stream.of(Layouts.TYPE))
                        .flatMap(names -> names)
                        .distinct()
                        .sorted(Comparator.comparing((String name) -> present.equals(List.of(name)))
                                .thenComparing(name -> entity.attribute(name)
                                        .filter(each -> each.is(Attribute.Trait.MUTABLE))
                                        .isPresent())),
                name -> entity.attribute(name).isPresent() ? name : name + ", a constant",
                "");
    }

    private Mappings.Link link(String label, Predicate<Mappings.Link> suits) {
        return choose(
                Part.SUBJECT,
                label,
                mappings.all().stream()
                        .flatMap(child -> mappings.parentsOf(child).stream())
                        .filter(link -> !link.relation().by().isEmpty())
                        .filter(suits),
                link -> link.child().name() + " → " + link.parent().name()
                        + (link.child().entity().wayTo(link.parent().name()).isPresent()
                                ? ""
                                : " by " + link.relation().name()),
                NO_RELATION);
    }

    private Duplicate.Upkeep kept(Duplicate.Upkeep... ways) {
        return choose(Part.MANNER, "Kept", Stream.of(ways), Duplicate.Upkeep::label, "");
    }

    private <T> T choose(Part part, String label, Stream<T> offered, Function<T, String> labels, String ifNone) {
        List<T> choices = offered.toList();
        T chosen = choices.stream()
                .filter(each -> labels.apply(each).equals(answers.get(part)))
                .findFirst()
                .or(() -> choices.stream()
                        .filter(each -> part == Part.SUBJECT && isAboutLikelyEntity(each, labels.apply(each)))
                        .findFirst())
                .or(() -> choices.stream().findFirst())
                .orElseThrow(() -> new EditRefusedException(ifNone));
        asked.add(new Question(part, label, choices.stream().map(labels).toList(), labels.apply(chosen)));
        return chosen;
    }

    private boolean isAboutLikelyEntity(Object choice, String label) {
        return choice instanceof Table table
                ? model.entity(likelyEntity).flatMap(model::tableOf).equals(Optional.of(table))
                : label.equals(likelyEntity) || label.startsWith(likelyEntity + " → ");
    }

    private String type(String label, String likely) {
        String answer = answers.getOrDefault(Part.NAME, likely);
        asked.add(new Question(Part.NAME, label, List.of(), answer));
        return answer.strip();
    }

    private static String withoutStart(String name, String start) {
        return name.length() > start.length()
                ? name.replaceFirst("^" + Pattern.quote(start) + "(?=\\p{Lu})", "")
                : name;
    }
}
