package dev.keyloom.run.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.exchange.BundledSample;
import dev.keyloom.exchange.Models;
import dev.keyloom.model.Model;
import dev.keyloom.model.Wording;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.run.pattern.Parameter;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.ProgramText;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The requests of Alex DeBrie's dynamodb-instagram, which the planner must find from the intents alone. */
class InstagramPlanTest {
    private static final Model INSTAGRAM =
            Models.open(BundledSample.INSTAGRAM.reference()).model();

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            Get user       | GetItem             | Table       | USER#{username} / USER#{username}
            Get photo      | GetItem             | Table       | UP#{username} / PHOTO#{photoId}
            List photos    | Query ↓             | Table       | UP#{username} / PHOTO#…
            List likes     | Query ↓             | GSI1        | PL#{photoId} / LIKE#…
            List comments  | Query ↓             | Table       | PC#{photoId} / COMMENT#…
            List followers | Query, BatchGetItem | Table       | FOLLOW#{username} / FOLLOW#…
            List followed  | Query, BatchGetItem | GSI1, Table | FOLLOW#{username} / FOLLOW#…
            """)
    void aReadUsesTheSameRequestsAndKeys(String pattern, String operations, String sources, String key) {
        Program program = derived(pattern);

        assertThat(List.of(
                        ProgramText.operations(program), ProgramText.sources(program, true), ProgramText.gist(program)))
                .containsExactly(operations, sources, key);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            Create user      | PutItem     | username name                               | put User if absent
            Create photo     | PutItem     | username url                                | put Photo if absent
            Like photo       | Transaction | username photoId likingUsername             | put Like if absent; update Photo likesCount = 1 if exists
            Comment on photo | Transaction | username photoId commentingUsername content | put Comment if absent; update Photo commentCount = 1 if exists
            Follow user      | Transaction | followedUsername followingUsername          | put Follow if absent; update User followerCount = 1 if exists; update User followingCount = 1 if exists
            """)
    void aWriteHasTheSameActionsInTheSameOrder(String pattern, String operation, String inputs, String actions) {
        Program program = derived(pattern);

        assertThat(ProgramText.operations(program)).isEqualTo(operation);
        assertThat(program.parameters().stream()
                        .filter(parameter ->
                                parameter.required() || !parameter.name().endsWith("Id"))
                        .map(Parameter::name))
                .containsExactlyInAnyOrder(inputs.split(" "));
        assertThat(program.steps().getFirst().requests().stream()
                        .map(InstagramPlanTest::inWords)
                        .collect(joining("; ")))
                .isEqualTo(actions);
    }

    private static Program derived(String pattern) {
        return Program.of(INSTAGRAM.pattern(pattern).orElseThrow().withSteps(List.of()), Mappings.of(INSTAGRAM));
    }

    private static String inWords(Request request) {
        return Stream.of(
                        Wording.word(request.kind()),
                        request.entities().getFirst(),
                        request.changes().add().text(),
                        "if",
                        request.condition())
                .filter(word -> !word.isEmpty())
                .collect(joining(" "));
    }
}
