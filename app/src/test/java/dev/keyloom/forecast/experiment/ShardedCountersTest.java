package dev.keyloom.forecast.experiment;

import static dev.keyloom.forecast.Declared.callOf;
import static dev.keyloom.forecast.Declared.counted;
import static dev.keyloom.forecast.Declared.figure;
import static dev.keyloom.forecast.Declared.generated;
import static dev.keyloom.forecast.Declared.only;
import static dev.keyloom.forecast.Declared.sample;
import static dev.keyloom.forecast.Declared.with;
import static dev.keyloom.forecast.Declared.withLargest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.keyloom.check.Review;
import dev.keyloom.forecast.Forecast;
import dev.keyloom.forecast.HotKey;
import dev.keyloom.forecast.call.Touch;
import dev.keyloom.forecast.call.Units;
import dev.keyloom.migrate.Migration;
import dev.keyloom.migrate.Migrator;
import dev.keyloom.migrate.Progress;
import dev.keyloom.model.Model;
import dev.keyloom.model.Target;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Sandbox;
import dev.keyloom.run.feed.Duplicates;
import dev.keyloom.run.pattern.Bench;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.run.reshape.KeepCount;
import dev.keyloom.run.reshape.Shard;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Numbers are those of the sharded-counter method's checks. */
class ShardedCountersTest {
    private static final Model COUNTERS = sample("counters");
    private static final Model ONE_PRODUCT = counted(COUNTERS, "Product", 1);
    private static final String P1 = "{'productId': 'p1'}";
    /** Beside its comments, a product has itself, a total and ten shards. */
    private static final int OTHER_ITEMS = 12;

    @ParameterizedTest
    @CsvSource({"1000, 61.5", "2000, 122.5"})
    void s1_s2_s3_countingOnReadGrowsWithTheCommentsAndATotalDoesNot(int comments, double rcu) {
        Model model = withLargest(counted(ONE_PRODUCT, "Comment", comments), "Comment", comments);
        try (Sandbox sandbox = generated(model, comments + OTHER_ITEMS)) {
            var bench = new Bench(sandbox.seenBy(model));
            PatternRun counted = bench.run("A: count comments", P1);
            PatternRun total = bench.run("B: get total", P1);

            assertThat(counted.total().orElseThrow()).isEqualByComparingTo(BigDecimal.valueOf(comments));
            assertThat(counted.trace().read()).isEqualTo(comments);
            assertThat(counted.trace().cost().rcu())
                    .isEqualTo(rcu)
                    .isEqualTo(callOf(model, "A: count comments").read());
            assertThat(total.trace().read()).isEqualTo(1);
            assertThat(total.trace().cost().rcu()).isEqualTo(0.5);
        }
    }

    @ParameterizedTest
    @CsvSource({"300, 0.3, 0", "2500, 2.5, 0.6"})
    void s4_oneTotalTakesAThousandIncrementsASecond(int perSecond, double load, double throttled) {
        Forecast forecast = Forecast.of(only(COUNTERS, "B: increment", perSecond));

        assertThat(forecast.hotKeys())
                .extracting(HotKey::label, HotKey::load)
                .containsExactly(tuple("COUNT#p1 / TOTAL", load));
        assertThat(Simulation.of(forecast, 1).shareOf(Simulation.Outcome::throttled))
                .isCloseTo(throttled, within(0.005));
    }

    @Test
    void s5_generatedShardsAreTenAndEmpty() {
        try (Sandbox sandbox = generated(counted(ONE_PRODUCT, "Comment", 5), 5 + OTHER_ITEMS)) {
            assertThat(new Bench(sandbox.seenBy(COUNTERS)).scan(Source.of("ShardedTotal")))
                    .extracting(item -> ValueText.of(item.get("PK")) + " " + ValueText.of(item.get("SK")) + " "
                            + ValueText.of(item.get("comments")))
                    .containsExactlyElementsOf(IntStream.range(0, 10)
                            .mapToObj(n -> "COUNT#p1 SHARD#" + n + " 0")
                            .toList());
        }
    }

    @Test
    void s6_anIncrementGoesToOneShardAndSaysWhich() {
        var bench = new Bench(emptyShards());

        PatternRun run = bench.run("C: increment", P1);

        assertThat(run.trace().cost().wcu()).isEqualTo(1);
        assertThat(bench.scan(Source.of("ShardedTotal")))
                .filteredOn(item -> Value.of(1).equals(item.get("comments")))
                .extracting(item -> ValueText.of(item.get("SK")))
                .containsExactly("SHARD#" + ValueText.of(run.arguments().get("n")));
    }

    @Test
    void s7_s8_s9_aThousandIncrementsSpreadAndSumByPrefixOrByKeys() {
        Bench bench = afterIncrements();
        PatternRun byPrefix = bench.run("C: sum shards", P1);
        PatternRun byKeys = bench.run(Bench.stepping("{\"get\": \"Shard\", \"sum\": \"comments\"}"), P1);

        assertThat(bench.scan(Source.of("ShardedTotal")))
                .hasSize(10)
                .noneMatch(item -> Value.of(0).equals(item.get("comments")))
                .isEqualTo(afterIncrements().scan(Source.of("ShardedTotal")));
        assertThat(List.of(byPrefix, byKeys))
                .extracting(
                        run -> run.total().orElseThrow().intValue(),
                        PatternRun::requests,
                        run -> run.trace().read(),
                        run -> run.trace().cost().rcu())
                .containsExactly(tuple(1000, 1, 10L, 0.5), tuple(1000, 1, 10L, 5.0));
    }

    @ParameterizedTest
    @CsvSource({"1, 2500, 0.5", "10, 250, 0.5", "100, 25, 1.5"})
    void s10_moreShardsTakeFewerWritesEachAndCostMoreToRead(int shards, double writesEach, double rcu) {
        Model model = Shard.withCount(COUNTERS, "Shard", "n", shards);
        Touch write = Forecast.of(model)
                .pattern("C: increment")
                .orElseThrow()
                .call()
                .touches()
                .getFirst();

        assertThat(2500 * write.unitsOn(write.item().orElseThrow()).write()).isCloseTo(writesEach, within(1e-9));
        assertThat(callOf(model, "C: sum shards").read()).isEqualTo(rcu);
    }

    @Test
    void s11_onlyAShardInThePartitionKeySpreadsTheLoad() {
        Model rekeyed = new Shard("Shard", "PK", 10).applyTo(COUNTERS);

        assertThat(Forecast.of(only(COUNTERS, "C: increment", 2500)).hotKeys())
                .extracting(HotKey::label, HotKey::load)
                .containsExactly(tuple("COUNT#p1", 2.5));
        assertThat(rekeyed.entity("Shard").orElseThrow().keys()).containsEntry("PK", "COUNT#{productId}#{n}");
        assertThat(Forecast.of(only(rekeyed, "C: increment", 2500)).hotKeys())
                .extracting(HotKey::alike, HotKey::perSecond)
                .containsExactly(tuple(10, new Units(0, 250)));
        assertThat(new Bench(rekeyed).run("C: sum shards", P1).requests()).isOne();
        assertThat(callOf(rekeyed, "C: sum shards").read())
                .isEqualTo(5)
                .isEqualTo(new Bench(rekeyed)
                        .run("C: sum shards", P1)
                        .trace()
                        .cost()
                        .rcu());
    }

    @ParameterizedTest
    @ValueSource(strings = {"B: increment", "C: increment"})
    void s12_threeShardsAreUnderTheLimitAndFourUnderTheWarningLine(String pattern) {
        Forecast forecast = Forecast.of(COUNTERS);

        ShardAdvice advice = ShardAdvice.of(
                        forecast, forecast.hottestKeyOf(pattern).orElseThrow())
                .orElseThrow();

        assertThat(List.of(advice.least(), advice.recommended())).containsExactly(3, 4);
        assertThat(Stream.of(3, 4)
                        .map(shards -> advice.with(shards).read().orElseThrow().read()))
                .containsExactly(1.5, 2.0);
        assertThat(advice.with(2).throttled()).isCloseTo(0.2, within(0.02));
        assertThat(advice.with(4).throttled()).isZero();
    }

    @Test
    void theAdviceHasTheDesignAsItIsBeforeAndAfterItIsTaken() {
        Function<Model, ShardAdvice> adviceOn = model -> {
            Forecast forecast = Forecast.of(model);
            return ShardAdvice.of(
                            forecast, forecast.hottestKeyOf("C: increment").orElseThrow())
                    .orElseThrow();
        };

        ShardAdvice before = adviceOn.apply(COUNTERS);
        ShardAdvice after = adviceOn.apply(before.step().apply(4).applyTo(COUNTERS));

        // Ten shards in the sort key share one partition, and one query reads them.
        assertThat(before.current().load()).isCloseTo(2.5, within(1e-9));
        assertThat(before.current().throttled()).isCloseTo(0.6, within(0.02));
        assertThat(before.current().read()).contains(new Units(0.5, 0));
        assertThat(before.inUse()).isEmpty();
        assertThat(after.current().load()).isCloseTo(0.625, within(1e-9));
        assertThat(after.isTaken()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "DYNAMODB, READ_ADD_SAVE, 8, 0",
        "DYNAMODB, ATOMIC_ADD, 9, 0",
        "DYNAMODB, VERSION_CHECK, 9, 1",
        "COSMOS, READ_ADD_SAVE, 8, 0",
        "COSMOS, ATOMIC_ADD, 9, 0",
        "COSMOS, VERSION_CHECK, 9, 1"
    })
    void s13_twoWritersWhoBothReadSevenLoseAnUpdateUnlessTheyAddOrCheck(
            Target target, Race.Way way, long total, long retries) {
        assertThat(Race.ofTwoWhoBothRead(target)).contains(new Race.Result(way, 9, total, retries));
    }

    @Test
    void shardingACountRelievesItsParentAndTurnsTheCheckIntoARead() {
        Model viral = with(sample("instagram"), "Photo", old -> old.withHottestShare(figure(0.4)))
                .withPattern("Like photo", old -> old.withRate(old.rate().withPerSecond(figure(2000))));
        Forecast before = Forecast.of(viral);
        HotKey photo = before.hotKeys().getFirst();
        ShardAdvice advice = ShardAdvice.of(before, photo).orElseThrow();

        Model sharded = advice.step().apply(advice.recommended()).applyTo(viral);

        // 2,000 likes a second at 40%, and 50 comments, each of 2 WCU in a transaction.
        assertThat(photo.perSecond().write()).isCloseTo(1640, within(10.0));
        assertThat(advice.subject()).isEqualTo("likesCount");
        assertThat(advice.recommended()).isEqualTo(3);
        assertThat(advice.remaining())
                .extracting(HotKey::key)
                .allMatch(key -> key.startsWith("PL#"))
                .isNotEmpty();
        assertThat(Forecast.of(sharded)
                        .pattern("Like photo")
                        .orElseThrow()
                        .call()
                        .touches())
                .filteredOn(touch -> touch.mapping().name().equals("Photo"))
                .extracting(Touch::units)
                .containsExactly(new Units(0.5, 0));
        assertThat(Review.of(Sample.of(sharded))
                        .trial("Like photo")
                        .orElseThrow()
                        .program()
                        .notes())
                .anyMatch(note -> note.contains("plain read"));
        assertThat(Simulation.of(before, 0).outcomes())
                .filteredOn(each -> each.conflicts() > 0)
                .extracting(Simulation.Outcome::pattern)
                .containsExactly("Like photo", "Comment on photo");
    }

    @ParameterizedTest
    @EnumSource
    void aCountIsTheSameWhereverItIsKeptInTheSampleAndInTheSandbox(KeepCount.Place place) {
        Model start = sample("instagram");
        AccessPattern count = Bench.intending("count Like where photoId = :photoId");
        String photo = "{'photoId': '01M8XF80Y0F8QY40YGECYYS9E9', 'username': 'ana', 'likingUsername': 'ana'}";
        Model moved = new KeepCount("Like", "photoId", place, 8).applyTo(start);
        Model fewer = new KeepCount("Like", "photoId", place, 3).applyTo(moved);
        try (Sandbox sandbox = Sandbox.inMemory(Target.DYNAMODB, InstantSource.fixed(Sample.NOW))) {
            sandbox.rebuild(Sample.of(start));
            new Migrator(sandbox).carryOut(Migration.between(start, moved), Progress.UNHEARD);
            assertThat(new Bench(sandbox.seenBy(moved)).run("Like photo", photo).failure())
                    .isEmpty();
            new Migrator(sandbox).followShards(fewer);

            assertThat(new Bench(fewer).run(count, photo).total()).contains(BigDecimal.valueOf(3));
            assertThat(new Bench(sandbox.seenBy(fewer)).run(count, photo).total())
                    .contains(BigDecimal.valueOf(4));
            assertThat(Duplicates.staleIn(sandbox.seenBy(fewer))).contains(List.of());
        }
    }

    @Test
    void aShardedIndexKeyIsReadMergedAndInOrder() {
        Model start = sample("instagram");
        String photo = "{'photoId': '01M8XF80Y0F8QY40YGECYYS9E9'}";

        PatternRun merged = new Bench(new Shard("Like", "GSI1PK", 4).applyTo(start)).run("List likes", photo);

        assertThat(merged.requests()).isEqualTo(4);
        assertThat(Bench.column(merged, "likingUsername"))
                .hasSize(3)
                .isEqualTo(Bench.column(new Bench(start).run("List likes", photo), "likingUsername"));
    }

    private static Model emptyShards() {
        return COUNTERS.withEntity(
                "Shard",
                shard -> shard.withItems(shard.items().stream()
                        .limit(10)
                        .map(item -> item.with("comments", Value.of(0)))
                        .toList()));
    }

    private static Bench afterIncrements() {
        var bench = new Bench(emptyShards());
        IntStream.range(0, 1000).forEach(_ -> bench.run("C: increment", P1));
        return bench;
    }
}
