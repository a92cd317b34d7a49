package dev.keyloom.check.finding;

import dev.keyloom.model.Wording;

/** The kinds of finding. Their ids are stable. Of two that have one cause, the earlier is reported. */
public enum Rule {
    INVALID_TABLE("The database would refuse the table or the index"),
    INVALID_ITEM("The database would refuse a sample item, or it breaks what its entity declares"),
    INVALID_ENTITY("An entity cannot be read, or names what is not there"),
    KEY_COLLISION("Two entities can build the same primary key"),
    KEY_NOT_UNIQUE("The key leaves out a part of an entity's identity"),
    PREFIX_BLEED("A prefix or a range also reaches other items"),
    DELIMITER_IN_VALUE("Free text can hold a key's separator, so keys merge or prefixes leak"),
    UNPADDED_NUMBER("A number in a string key sorts as text"),
    UNSORTABLE_DATE("A time is spelled so that it does not sort"),
    RANGE_BOUND_CUTOFF("An upper bound sorts before keys that it should include"),
    MUTABLE_KEY("An attribute that changes is in the primary key"),
    INVALID_KEY_VALUE("An allowed value makes a key that is refused"),
    MISSING_KEY_ATTRIBUTE("An optional attribute in a key makes writes fail, or items vanish from an index"),
    STALE_INDEX_READ("A read that must see the last write uses something that lags"),
    TRANSACTION_CROSS_PARTITION("A transactional batch spans logical partitions"),
    INVALID_PATTERN("A pattern cannot be read, or names what is not there"),
    UNSERVED_PATTERN("No request serves a pattern with the values that its caller has"),
    FULL_SCAN("A read that somebody waits for grows with the table"),
    HEAVY_FILTER("A filter keeps under a fifth of what is paid for"),
    FAN_OUT("A frequent read asks every physical partition, or sends a request for each row"),
    MISSING_COMPOSITE_INDEX("An order by several properties has no index"),
    WRONG_ORDER("The key's order is not the one that is asked for"),
    WRONG_RESULT("The steps of a read return other items than its intent asks for"),
    MISSING_PROJECTION("An index lacks an attribute that a read needs"),
    QUERY_FOR_POINT_READ("A query fetches one document whose key is known"),
    UNUSED_INDEX("Every write pays for an index that nothing reads"),
    UNPAGED_READ("A result outgrows one page"),
    UNBOUNDED_COLLECTION("A pattern reads all of a collection that keeps growing"),
    LOST_UPDATE("Read, change and save lets one writer erase another"),
    MISSING_CONDITION("A create overwrites, or an update brings a deleted item back"),
    UNIQUENESS_NOT_ENFORCED("No key or claim keeps a unique value unique"),
    NON_IDEMPOTENT_COUNTER("A retry counts twice"),
    SHARDS_SHARE_PARTITION("Shards differ only in the sort key, and so share one limit"),
    HOT_ITEM("One item takes more than a partition can serve"),
    HOT_INDEX_PARTITION("One key of a global index throttles, and the table's writes with it"),
    TIME_BASED_KEY("All current writes go to the key of the present time"),
    LOW_CARDINALITY_KEY("A few key values cap the whole workload"),
    HOT_PARTITION("One key takes more than a partition can serve"),
    TOO_LITTLE_THROUGHPUT("The peak needs more than a container's throughput"),
    UNBOUNDED_LIST("An embedded list can outgrow its item"),
    LSI_COLLECTION_LIMIT("A collection with a local index passes 10 GB"),
    LOGICAL_PARTITION_LIMIT("A logical partition passes 20 GB"),
    TRANSACTION_TOO_LARGE("A transaction can pass its limit of actions or bytes"),
    TRANSACTION_SAME_ITEM("Two actions of a transaction can meet in one item"),
    WRITE_AMPLIFICATION("A small and frequent change rewrites a large item"),
    COPY_NOT_PROPAGATED("A source changes, and its copies stay stale"),
    VOLATILE_COPY("Keeping a copy true costs more than the reads that it saves"),
    FEED_MISSES_DELETES("The change feed does not tell a handler of a delete or a move"),
    COUNT_NOT_TRANSACTIONAL("A child and its parent's count are written apart"),
    ORPHANED_CHILDREN("Deleting a parent leaves its children behind"),
    FAILED_EXAMPLE("An example gives something else than it expects"),
    NOT_CHECKED("A rule lacks a fact that it needs");

    private final String summary;

    Rule(String summary) {
        this.summary = summary;
    }

    public String id() {
        return Wording.word(this).replace('_', '-');
    }

    public String summary() {
        return summary;
    }
}
