package dev.keyloom.forecast;

import dev.keyloom.forecast.call.Units;
import dev.keyloom.forecast.shape.CannotJudge;
import dev.keyloom.migrate.Migration;
import dev.keyloom.migrate.MigrationStep;
import dev.keyloom.model.Model;
import dev.keyloom.model.Price;
import dev.keyloom.model.Scale;
import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import dev.keyloom.model.fault.DesignException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What a step of a migration takes on the real service, at the declared scale, as the exported program does it. A table that several
 * steps read is scanned once, and the first of them pays.
 *
 * @param bytes those of the items that are written
 * @param dollars on demand or serverless
 */
public record MigrationCost(double items, double bytes, Units units, double dollars) {
    /** The pace that the exported program keeps unless it is given another. */
    public static final int UNITS_A_SECOND = 1000;

    private static final double MILLION = 1e6;

    /** The cost of a step, or the input without which it cannot be judged. */
    public record Estimate(MigrationStep step, Optional<MigrationCost> cost, String missing) {
        /** "1,000,000 items, 191 MB, $1.25, 33 minutes". */
        public String text(Target target) {
            return !step.touchesData()
                    ? ""
                    : cost.map(each -> each.text(target)).orElse(Wording.CANNOT_JUDGE + " without " + missing);
        }
    }

    /** One for each step. */
    public static List<Estimate> of(Migration migration) {
        var pricing = new MigrationPricing(migration);
        return migration.steps().stream()
                .map(step -> {
                    try {
                        return new Estimate(
                                step,
                                Optional.of(step)
                                        .filter(MigrationStep::touchesData)
                                        .map(pricing::costOf),
                                "");
                    } catch (CannotJudge unknown) {
                        return new Estimate(step, Optional.empty(), unknown.missing());
                    } catch (DesignException fault) {
                        return new Estimate(
                                step,
                                Optional.empty(),
                                CannotJudge.forFault(fault).missing());
                    }
                })
                .toList();
    }

    static MigrationCost priced(double items, double bytes, Units units, Model model) {
        Scale scale = model.scale();
        double dollars = switch (model.target()) {
            case DYNAMODB ->
                units.read() * scale.priceOf(Price.READ_UNITS) + units.write() * scale.priceOf(Price.WRITE_UNITS);
            case COSMOS -> units.total() * scale.priceOf(Price.SERVERLESS);
        };
        return new MigrationCost(items, bytes, units, dollars / MILLION);
    }

    public double seconds() {
        return units.total() / UNITS_A_SECOND;
    }

    public String text(Target target) {
        return "%s, %s, %s, %s"
                .formatted(
                        Wording.count(Math.round(items), target.item()),
                        Wording.bytes(Math.round(bytes)),
                        Wording.dollars(dollars),
                        timeText());
    }

    private String timeText() {
        Duration time = Duration.ofSeconds((long) Math.ceil(seconds()));
        return time.toHours() >= 48
                ? Wording.count(time.toDays(), "day")
                : time.toMinutes() >= 120
                        ? Wording.count(time.toHours(), "hour")
                        : time.toSeconds() >= 120
                                ? Wording.count(time.toMinutes(), "minute")
                                : Wording.count(time.toSeconds(), "second");
    }
}
