package dev.keyloom.exchange.chart;

import static dev.keyloom.model.Examples.modelOf;
import static dev.keyloom.model.Examples.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyloom.check.Review;
import dev.keyloom.model.Design;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.entity.Production;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.run.Sample;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChartPasteTest {
    private final Table app = table();
    private final Model empty = modelOf(app);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "User\tU#{id}\tMETA\t1.5 M",
                "\uFEFFEntity\tPK\tSK\tCount\r\nUser\tU#{id}\tMETA\t1,500,000\r\n",
                "Entity\tPK\tSK\tCount\nUser\u00A0\tU#{id}\tMETA\t1.5E+06\nTotal\t\t\t1500000",
                "ENTITY;pk;sk;COUNT\nUser;U#<id>;META;1.5M",
                "Entity name;PK;SK;Items\nUser;U#{id};META;1.5M",
                "SK,PK,Entity,Owner,In production\nMETA,U#${id},User,Ada,\"1,500,000\"",
                "\n\t\t\nEntity\tPK\tSK\tCount\n\n\t\t\t\n User \t U#{id} \tMETA\t1.5M\n\n",
                "Entity chart, second draft;;;\n;;;\nEntity;PK;SK;Count\nUser;U#{id};META;1.5M",
                "```csv\nEntity,PK,SK,Count\nUser,U#{id},META,1.5M\n```\n",
                "```markdown\n| Entity | PK | SK | At scale |\n|---|:--|---|--:|\n| **User** | `U#{id}` | META | 1.5M |\n```",
                "## Keys\nThe chart so far:\n\nEntity | PK | SK | Count\n--- | --- | --- | ---\nUser | U\\#\\<id\\> | META | 1.5M",
                "Entity\nName\tPK\tSK\tCount\nUser\tU#{id}\tMETA\t1.5M"
            })
    void anEntityChartIsReadHoweverASpreadsheetGivesIt(String text) {
        assertThat(ChartPaste.entities(empty, app, text).entities())
                .containsExactly(Entity.named("User", "App")
                        .withKeys(Map.of("PK", "U#{id}", "SK", "META"))
                        .withAttributes(List.of(Attribute.named("id")))
                        .withProduction(Production.UNKNOWN.withCount(Optional.of(new BigDecimal("1.5E+6")))));
    }

    @Test
    void aPointThatMayGroupThousandsIsRefused() {
        assertThatThrownBy(() -> ChartPaste.entities(empty, app, "User\tU#{id}\tMETA\t2.000"))
                .hasMessageStartingWith("Row 1: 2.000 may have decimals or thousands");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Get a user, or none; fast\nList users",
                "Access pattern\nGet a user, or none; fast\nList users",
                "```\nGet a user, or none; fast\nList users\n```",
                "# Reads\n- Get a user, or none; fast\n- List users",
                "1. Get a user, or none; fast\n2. List users",
                "Access patterns\n\nName\nGet a user, or none; fast\nList users",
                "Access patterns\t\nPattern\tRPS\nGet a user, or none; fast\t5\nList users\t",
                "Notes,Pattern name\r\nA note,\"Get a user, or none; fast\"\r\n,List users"
            })
    void aListOfPatternsMayHaveATitleAHeaderOrNeither(String text) {
        assertThat(ChartPaste.patterns(empty, text).patterns())
                .extracting(AccessPattern::name)
                .containsExactly("Get a user, or none; fast", "List users");
    }

    @Test
    void aRowThatOnlyLooksLikeAHeaderLosesNoRowsAboveIt() {
        assertThat(ChartPaste.entities(empty, app, "User\tU#{id}\tMETA\nType\tT#{id}\tMETA")
                        .entities())
                .extracting(Entity::name)
                .containsExactly("User", "Type");
    }

    @ParameterizedTest
    @EnumSource
    void pastingADesignsOwnChartsChangesNothing(Design design) {
        Model model = design.model();
        Review review = Review.of(Sample.of(model));

        assertThat(ChartPaste.patterns(model, Charts.patterns(review).tabs())).isEqualTo(model);
        assertThat(model.tables())
                .allSatisfy(table -> assertThat(ChartPaste.entities(
                                model,
                                table,
                                Charts.entities(table, review.sample().mappings())
                                        .csv()))
                        .isEqualTo(model));
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = """
            'Pattern;Rate\nA;1\nB;lots'  | Row 3: Expected a number
            'Pattern;Intent\nA;find it'  | Row 2: An intent starts with
            'Pattern;Rate\n;5'           | Row 2: it has no name
            '"never closed'              | The pasted rows cannot be read
            """)
    void aRowThatCannotBeReadIsNamed(String text, String reason) {
        assertThatThrownBy(() -> ChartPaste.patterns(empty, text))
                .isInstanceOf(EditRefusedException.class)
                .hasMessageStartingWith(reason);
    }
}
