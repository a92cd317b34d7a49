package dev.keyloom.model.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.model.Model;
import dev.keyloom.model.pattern.AccessPattern;

/** Model files as strings. */
public final class ModelText {
    /** Every member that the format has, laid out as the writer must. */
    static final String EVERY_MEMBER = """
        {
          "$schema": "keyloom.schema.json",
          "keyloom": 1,
          "name": "Everything",
          "description": "All members",
          "target": "dynamodb",
          "scale": {"description": "A guess", "horizonMonths": 36, "peakToAverage": 2.5, "warnFrom": 0.8, "frequent": 2, "provisioned": true, "prices": {"date": "2027-01", "wcuHour": 0.001}},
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
          "entities": [
            {
              "name": "Thing",
              "description": "An entity",
              "table": "App",
              "facet": "Facet",
              "viewOf": "Other",
              "identity": ["id"],
              "count": 1000000,
              "bytes": 200,
              "keptDays": 30,
              "hottest": {"description": "The famous one", "share": 0.001, "zipf": 1.1},
              "attributes": {
                "id": {"type": "string", "description": "An attribute", "unique": true, "stored": false, "pattern": "[a-z]+", "min": 1, "max": 9},
                "kind": {"const": "thing"},
                "state": {"default": "on", "optional": true, "mutable": true, "values": ["on", "off"], "shares": [0.9, 0.1]},
                "owner": {"references": "Thing", "copies": {"of": "parent.id", "kept": "frozen"}},
                "n": {"version": true, "approximate": true, "counts": {"of": "Thing.parent", "description": "A count", "kept": "feed"}},
                "lane": {"type": "shard", "count": 4, "by": "id"}
              },
              "relations": {
                "parent": {"to": "Thing", "description": "A relation", "by": ["owner"], "largest": 50, "max": 99, "checked": true, "onDelete": "cascade", "embedded": "things"}
              },
              "constraints": [
                {"says": "A rule", "description": "Its reason", "unique": ["id"], "many": ["owner"], "holds": "id <> owner"}
              ],
              "keys": {
                "PK": "THING#{id}"
              },
              "sparse": {
                "Keys": "state = 'on'"
              },
              "items": [
                {"id": "a", "n": 1}
              ]
            }
          ],
          "patterns": [
            {
              "name": "Read",
              "description": "A pattern",
              "perSecond": 0.5,
              "perMonth": 30,
              "withinMinutes": 10,
              "cached": true,
              "offline": true,
              "paged": true,
              "servedBy": "A search service",
              "measured": 2.83,
              "on": "Thing",
              "intent": {"read": ["Thing"], "description": "An intent", "where": "id = :id", "orderBy": "n desc", "limit": 5, "count": true, "sum": "n", "hop": "parent", "attributes": ["id"], "consistent": true},
              "requires": ":id <> 'x'",
              "steps": [
                {"get": "Thing", "description": "A step", "each": "a", "when": "exists(:id)", "with": {"id": ":id"}, "where": "n > 0", "sort": "n", "count": true, "sum": "n", "attributes": ["id"], "consistent": true, "as": "b"},
                {"query": "Thing", "index": "Keys", "key": "s = :s", "descending": true, "limit": 5},
                {"scan": ["Thing", "Other"], "segments": 4}
              ],
              "examples": [
                {"name": "One", "description": "An example", "before": [{"pattern": "Write", "params": {"id": "b"}}], "params": {"id": "a"}, "page": 2, "expect": {"description": "Why", "fails": "NotFound", "reasons": ["None"], "count": 1, "items": [{"id": "a"}], "total": -1.5, "more": false, "requests": 2, "rcu": 0.5, "wcu": 1, "fansOut": true}}
              ]
            },
            {
              "name": "Write",
              "intent": {"update": "Thing", "where": "n = 1", "set": {"state": "off"}, "add": {"n": 1}, "remove": ["owner"]},
              "steps": [
                {
                  "transaction": [
                    {"put": "Thing", "if": "absent"},
                    {"update": "Thing", "where": "n = 1", "set": {"state": ":state"}, "add": {"n": -1}, "remove": ["owner"]},
                    {"delete": "Thing"},
                    {"check": "Thing", "if": "exists"}
                  ],
                  "token": true,
                  "description": "A group",
                  "each": "a",
                  "when": ":id = 'a'"
                },
                {
                  "batch": []
                },
                {
                  "statement": "SELECT * FROM App"
                }
              ]
            }
          ],
          "waivers": [
            {"rule": "full-scan", "subject": "Read", "reason": "It is rare"}
          ],
          "workbench": {
            "ModelMetadata": {"Author": "Ada"}
          }
        }
        """;

    private ModelText() {}

    /** Every member of a container, as Keyloom writes it. */
    static final String EVERY_CONTAINER_MEMBER = """
            {
              "keyloom": 1,
              "name": "Every member",
              "target": "cosmos",
              "tables": [
                {
                  "name": "events",
                  "description": "A container",
                  "partitionKey": ["/tenant", "/user/id"],
                  "uniqueKeys": [["/email"], ["/first", "/last"]],
                  "ttl": 3600,
                  "throughput": {"mode": "autoscale", "units": 4000},
                  "indexing": {"mode": "none", "included": ["/name/?"], "excluded": ["/*"], "composites": [["/name", "/price desc"]]},
                  "feed": "all versions and deletes",
                  "items": [
                    {"id": "1", "tenant": 7, "user": {"id": null}, "tags": ["a", 1.5]}
                  ]
                }
              ]
            }
            """;

    public static Model read(String text) {
        return ModelReader.read(JsonFile.parse("m.json", text.getBytes(UTF_8)).root());
    }

    public static String write(Model model) {
        return new String(ModelWriter.write(model), UTF_8);
    }

    /** The model after a save and an open. */
    public static Model reopened(Model model) {
        return read(write(model));
    }

    /** A pattern from its JSON. */
    public static AccessPattern pattern(String json) {
        return PatternReader.read(
                JsonFile.parse("pattern.json", json.getBytes(UTF_8)).root());
    }
}
