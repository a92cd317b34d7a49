package dev.keyloom.forecast;

import static dev.keyloom.forecast.Declared.callOf;
import static dev.keyloom.forecast.Declared.counted;
import static dev.keyloom.forecast.Declared.design;
import static dev.keyloom.forecast.Declared.figure;
import static dev.keyloom.forecast.Declared.running;
import static dev.keyloom.forecast.Declared.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.keyloom.model.Model;
import dev.keyloom.model.file.ModelText;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.run.pattern.Bench;
import dev.keyloom.store.dynamo.request.Source;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One device has 20,000 logs of 400 bytes over a year. A read costs half a unit for each 4 KB. */
class TimeBucketsTest {
    private static final Model SENSORS = design("sensors");

    @Test
    void allOfAMonthsWritesGoToOneKey() {
        assertThat(Forecast.of(SENSORS)
                        .loadOn(Source.of("Sensors"))
                        .orElseThrow()
                        .keys())
                .extracting(HotKey::key, HotKey::load)
                .containsExactly(tuple("LOG#d1#2026-01", 2.0));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a month, 1,667 logs          | 81.5 | "key": "PK = 'LOG#{deviceId}#{month}'"
            a day, 55 logs               | 3    | "index": "ByDay", "key": "G1PK = 'DAY#{day}'"
            an hour of any day, 833 logs | 41   | "index": "ByHour", "key": "G3PK = 'HOUR#{hour}'"
            a month by its start         | 81.5 | "where": "deviceId = :deviceId and begins_with(at, :month)"
            a day by its start           | 3    | "index": "ByDay", "where": "begins_with(at, :day)"
            the day of one moment        | 3    | "index": "ByDay", "where": "at = :at"
            one log                      | 0.5  | "where": "deviceId = :deviceId and at = :at"
            """)
    void aQueryReadsTheBucketOfItsOwnKey(String what, double units, String query) {
        AccessPattern pattern = Bench.stepping("{\"query\": \"Log\", " + query + "}");

        assertThat(callOf(running(SENSORS, pattern, 1), pattern.name()).read()).isCloseTo(units, within(0.01));
    }

    @ParameterizedTest(name = "{0} logs")
    @CsvSource(delimiter = '|', textBlock = """
            7e6   | 1.0 GB of 20.0 GB
            560e6 | 80.0 GB of 20.0 GB, reached on day 1
            """)
    void aDaysBucketStopsGrowingWithTheDayThoughItIsKeptForAWeek(double logs, String text) {
        Model model = ModelText.read("""
                { "keyloom": 1, "name": "Logs", "target": "cosmos", "scale": {"horizonMonths": 12},
                  "tables": [{"name": "logs", "partitionKey": ["/day"], "ttl": 604800}],
                  "entities": [{ "name": "Log", "identity": ["id"], "bytes": 1074,
                    "attributes": {"id": "uuid", "at": "timestamp"}, "keys": {"day": "{at:yyyy-MM-dd}"} }] }
                """);

        assertThat(Forecast.of(counted(model, "Log", logs)).limits())
                .extracting(SizeLimit::text)
                .containsExactly(text);
    }

    @Test
    void whatIsKeptForTenDaysLiesInTenBuckets() {
        Model model = with(SENSORS, "Log", old -> old.withKeptDays(figure(10)));
        AccessPattern ofADay = Bench.stepping("""
                {"query": "Log", "index": "ByDay", "key": "G1PK = 'DAY#{day}'"}""");

        // 2,000 logs of 400 bytes fill 196 blocks of 4 KB.
        assertThat(callOf(running(model, ofADay, 1), ofADay.name()).read()).isCloseTo(98, within(0.01));
    }

    @Test
    void whatExpiresHasItsDeclaredSizeByThenAndIsBilledForIt() {
        Forecast forecast = Forecast.of(ModelText.read("""
                { "keyloom": 1, "name": "Logs", "target": "cosmos", "scale": {"horizonMonths": 12},
                  "tables": [{"name": "logs", "partitionKey": ["/kind"], "ttl": 2592000}],
                  "entities": [{ "name": "Log", "identity": ["id"], "count": 50000000, "bytes": 1074,
                    "attributes": {"id": "uuid", "kind": {"values": ["log"]}} }] }
                """));

        // Two fifths of 30 days.
        assertThat(forecast.limits())
                .extracting(SizeLimit::text)
                .containsExactly("50.0 GB of 20.0 GB, reached on day 12");
        assertThat(forecast.bytes()).isGreaterThanOrEqualTo(50e6 * 1074);
    }
}
