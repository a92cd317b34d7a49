package dev.keyloom.forecast;

import static dev.keyloom.forecast.Declared.counted;
import static dev.keyloom.forecast.Declared.design;
import static dev.keyloom.forecast.Declared.running;
import static dev.keyloom.forecast.Declared.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.keyloom.forecast.shape.Counts;
import dev.keyloom.forecast.shape.Mix;
import dev.keyloom.forecast.shape.Selectivity;
import dev.keyloom.generate.Generator;
import dev.keyloom.model.ContainerOptions;
import dev.keyloom.model.Model;
import dev.keyloom.model.entity.Relation;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.file.ModelText;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.pattern.Bench;
import dev.keyloom.store.cosmos.container.Throughput;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** 20 tenants, of which one has half of the 400 agents, the 20,000 tickets and the traffic. */
class TenantsTest {
    private static final Model TENANTS = design("tenants");
    private static final Source ORG = Source.of("org");

    @Test
    void aDeclaredFourHundredUnitsAreALimitAndAreSaved() {
        Model saved = ModelText.reopened(TENANTS);

        // 2,240 point reads of 1 RU.
        assertThat(Forecast.of(saved).loadOn(ORG).orElseThrow().hottest().load())
                .isCloseTo(5.6, within(1e-9));
        assertThat(ModelText.write(saved)).contains("{\"mode\": \"manual\", \"units\": 400}");
    }

    @ParameterizedTest
    @EnumSource(names = {"MANUAL", "AUTOSCALE"})
    void aContainerWithoutUnitsGetsWhatItNeeds(Throughput.Mode mode) {
        Forecast forecast = Forecast.of(provisioned(new Throughput(mode, 0)));

        assertThat(forecast.loadOn(ORG).orElseThrow().hottest().load()).isCloseTo(0.224, within(1e-9));
        assertThat(forecast.bill().servesPeak()).isTrue();
    }

    @Test
    void theBillSaysThatWhatIsDeclaredIsTooLittle() {
        Forecast forecast = Forecast.of(TENANTS);
        Bill.Offer declared = forecast.bill().offers().getFirst();

        // 30,400 RU/s for 730 hours at $0.008 a hundred, and a cent of storage.
        assertThat(declared.name()).isEqualTo("As declared");
        assertThat(declared.dollars()).isCloseTo(1775.37, within(0.01));
        assertThat(declared.note()).isEqualTo("too little for the peak: org has 400 RU/s and needs 2,240");
        assertThat(forecast.basis()).startsWith("manual (too little for the peak)");
        assertThat(Forecast.of(provisioned(new Throughput(Throughput.Mode.MANUAL, 2300)))
                        .bill()
                        .servesPeak())
                .isTrue();
    }

    @Test
    void aTenantsTicketsAreThoseOfItsAgentsInTheForecastAndInGeneratedData() {
        Mappings mappings = Mappings.of(TENANTS);
        Mapping ticket = mappings.require("Ticket");
        Mix tickets = new Selectivity(new Counts(mappings, TENANTS.scale()), _ -> {})
                .matching(ticket, ExpressionReader.condition("tenantId = :tenantId"));

        assertThat(tickets.most()).isCloseTo(10_000, within(1e-6));
        assertThat(tickets.mean()).isCloseTo(0.5 * 10_000 + 0.5 * 10_000 / 19, within(1e-6));
        assertThat(Generator.of(TENANTS, 21_420, 0)
                        .valuesOf(ticket)
                        .filter(item -> Value.of("t1").equals(item.get("tenantId"))))
                .hasSize(10_000);
        assertThat(Forecast.of(TENANTS).missing()).isEmpty();
    }

    @Test
    void aKeyLevelOfUnknownValuesIsNamedAndRaisesNoAlarm() {
        Forecast forecast = Forecast.of(counted(TENANTS, "Ticket", 1e9)
                .withEntity(
                        "Ticket",
                        ticket -> ticket.withRelations(List.of(Relation.of("tenant", "Tenant", List.of("tenantId"))))));

        assertThat(forecast.limits()).noneMatch(SizeLimit::matters);
        assertThat(forecast.missing()).containsExactly("the values of Ticket.agentId");
        assertThat(forecast.hasWholeBill()).isTrue();
    }

    @Test
    void anUnknownCountIsNotNought() {
        Forecast forecast = Forecast.of(with(
                with(TENANTS, "Ticket", old -> old.withCount(Optional.empty())),
                "Customer",
                old -> old.withCount(Optional.empty())));

        assertThat(forecast.storage()).extracting(Storage::itemsText).containsExactly("cannot judge", "at least 420");
    }

    @Test
    void aPatternThatCannotRunIsNamedWithItsReason() {
        assertThat(Forecast.of(running(TENANTS, Bench.intending("read Invoice"), 1))
                        .missing())
                .singleElement()
                .asString()
                .startsWith("steps for read Invoice that can run (")
                .containsPattern("\\(.*Invoice.*\\)");
    }

    private static Model provisioned(Throughput throughput) {
        return TENANTS.withTable(
                "org", table -> table.withContainer(ContainerOptions.DEFAULT.withThroughput(throughput)));
    }
}
