package dev.keyloom.model.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.model.Model;

/** Model files as strings. */
final class ModelText {
    /** Every member that the format has, laid out as the writer must. */
    static final String EVERY_MEMBER = """
        {
          "$schema": "keyloom.schema.json",
          "keyloom": 1,
          "name": "Everything",
          "description": "All members",
          "target": "dynamodb",
          "tables": [
            {
              "name": "App",
              "description": "A table",
              "partitionKey": ["PK"],
              "sortKey": ["SK"],
              "keyTypes": {"SK": "number"},
              "indexes": [
                {
                  "name": "Local",
                  "description": "An index",
                  "local": true,
                  "partitionKey": ["PK"],
                  "sortKey": ["s"],
                  "projection": ["l", "m"],
                  "workbench": {
                    "Id": 1.50
                  }
                },
                {
                  "name": "Keys",
                  "partitionKey": ["s", "t"],
                  "projection": "keys"
                }
              ],
              "items": [
                {"PK": {"S": "a"}, "SK": {"N": "-1.5"}, "b": {"B": "AQI="}, "on": {"BOOL": true}, "no": {"NULL": true}},
                {"l": {"L": [{"S": "x"}]}, "m": {"M": {"k": {"N": "1"}}}, "ss": {"SS": ["b", "a"]}, "ns": {"NS": ["2"]}, "bs": {"BS": ["AA=="]}}
              ],
              "facets": [
                {
                  "name": "Facet",
                  "items": [
                    {"PK": {"S": "b"}, "SK": {"N": "2"}}
                  ],
                  "workbench": {
                    "NonKeyAttributes": []
                  }
                }
              ],
              "workbench": {
                "BillingMode": "PROVISIONED"
              }
            }
          ],
          "workbench": {
            "ModelMetadata": {"Author": "Ada"}
          }
        }
        """;

    private ModelText() {}

    static Model read(String text) {
        return ModelReader.read(JsonFile.parse("m.json", text.getBytes(UTF_8)).root());
    }

    static String write(Model model) {
        return new String(ModelWriter.write(model), UTF_8);
    }
}
