package dev.keyloom.store.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointTest {
    private final DynamoEndpoint endpoint = DynamoEndpoint.start();
    private final int port = endpoint.uri().getPort();

    @AfterEach
    void stop() {
        endpoint.close();
    }

    @ParameterizedTest(name = "{0}, {1}")
    @CsvSource(delimiter = '|', textBlock = """
            Host: localhost:8000          | Accept: */*                   | 200
            Host: 127.0.0.1               | Accept: */*                   | 200
            Host: [::1]:80                | Accept: */*                   | 200
            Host: localhost:8000          | Origin: http://localhost:8000 | 200
            Host: localhost:8000          | Origin: http://localhost:3000 | 403
            Host: localhost:8000          | Origin: https://shop.example  | 403
            Host: localhost:8000          | Origin: null                  | 403
            Host: shop.example:8000       | Accept: */*                   | 403
            Host: localhost.shop.example  | Accept: */*                   | 403
            Host: localhost               | Host: shop.example            | 403
            Accept: */*                   | Accept: */*                   | 403
            """)
    void onlyARequestThatNamesThisMachineAndNoOtherPageIsServed(String host, String other, int status)
            throws IOException {
        try (var client = new RawClient(port)) {
            assertThat(client.send(RawClient.head("ListTables", host, other, "Content-Length: 2") + "{}")
                            .reply())
                    .startsWith("HTTP/1.1 " + status)
                    .doesNotContainIgnoringCase("Access-Control");
        }
    }

    @Test
    void aReplyCarriesTheChecksumOfItsBody() {
        // By zlib's crc32.
        assertThat(RawClient.call(port, "ListTables", "{}"))
                .contains("x-amz-crc32: 1315925753\r\n")
                .endsWith("\r\n{\"TableNames\":[]}");
    }

    @Test
    void aBodyMayComeInChunksAfterAskingLeave() throws IOException {
        try (var client = new RawClient(port)) {
            client.send(RawClient.head(
                    "ListTables", "Host: localhost", "Transfer-Encoding: chunked", "Expect: 100-continue"));
            assertThat(client.send("1\r\n{\r\n1\r\n}\r\n0\r\n\r\n").reply())
                    .startsWith("HTTP/1.1 100")
                    .contains("HTTP/1.1 200");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "{\"TableName\": \"abc\"} x", "null", "{\"TableName\": \"\\ud800\u0000"})
    void malformedJsonIsASerializationFault(String body) {
        assertThat(RawClient.call(port, "DescribeTable", body))
                .startsWith("HTTP/1.1 400")
                .contains("#SerializationException");
    }

    @ParameterizedTest
    @ValueSource(ints = {33, 100_000})
    void deepNestingIsAValidationFault(int depth) {
        String item = "{\"L\":[".repeat(depth) + "]}".repeat(depth);
        assertThat(RawClient.call(port, "PutItem", "{\"TableName\":\"abc\",\"Item\":{\"a\":" + item + "}}"))
                .contains("#ValidationException", "Nesting Levels");
    }

    @Test
    void anOversizedBodyIsRefusedBeforeItIsSent() throws IOException {
        try (var client = new RawClient(port)) {
            assertThat(client.send(RawClient.head("PutItem", "Host: localhost", "Content-Length: 16777217"))
                            .reply())
                    .startsWith("HTTP/1.1 413");
        }
    }

    @Test
    void whatIsNotHttpIsRefused() throws IOException {
        try (var client = new RawClient(port)) {
            assertThat(client.send("hello\r\n\r\n").reply()).startsWith("HTTP/1.1 400");
        }
    }

    @Test
    void aStalledClientIsToldSoAndHoldsUpNobody() throws IOException {
        try (var stalled = new RawClient(port)) {
            stalled.send(RawClient.head("ListTables", "Host: localhost", "Content-Length: 2") + "{");
            assertThat(RawClient.call(port, "ListTables", "{}")).startsWith("HTTP/1.1 200");
            assertThat(stalled.reply()).startsWith("HTTP/1.1 408");
        }
    }

    @Test
    void aPortThatIsTakenIsNamed() {
        assertThatThrownBy(() -> DynamoEndpoint.start(endpoint.engine(), port))
                .hasMessageContaining("Cannot listen on 127.0.0.1:" + port);
    }
}
