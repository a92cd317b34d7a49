package dev.keyloom.store.dynamo.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ItemEqualityTest {
    @ParameterizedTest(name = "{0} and {1}")
    @CsvSource(delimiter = '|', textBlock = """
            {'a':{'S':'1'},'b':{'S':'2'}}                 | {'b':{'S':'2'},'a':{'S':'1'}}                 | true
            {'a':{'S':'1'},'b':{'S':'2'}}                 | {'a':{'S':'2'},'b':{'S':'1'}}                 | false
            {'a':{'N':'1.50'}}                            | {'a':{'N':'15e-1'}}                           | true
            {'a':{'N':'1'}}                               | {'a':{'S':'1'}}                               | false
            {'a':{'SS':['x','y']}}                        | {'a':{'SS':['y','x']}}                        | true
            {'a':{'L':[{'S':'x'},{'S':'y'}]}}             | {'a':{'L':[{'S':'y'},{'S':'x'}]}}             | false
            {'a':{'L':[{'NS':['1','2']}]}}                | {'a':{'L':[{'NS':['2.0','1']}]}}              | true
            {'m':{'M':{'a':{'NULL':true},'b':{'B':'AA=='}}}} | {'m':{'M':{'b':{'B':'AA=='},'a':{'NULL':true}}}} | true
            """, quoteCharacter = '"')
    void onlyListsHaveAnOrder(String one, String other, boolean equal) {
        assertThat(item(one).equals(item(other))).isEqualTo(equal);
        assertThat(new HashSet<>(List.of(item(one), item(other)))).hasSize(equal ? 1 : 2);
    }

    private static Item item(String json) {
        return JsonText.parse(json.replace('\'', '"'), DynamoJson::readItem);
    }
}
