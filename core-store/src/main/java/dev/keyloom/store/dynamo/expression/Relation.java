package dev.keyloom.store.dynamo.expression;

/** The six comparison operators. */
public enum Relation {
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">=");

    private final String symbol;

    Relation(String symbol) {
        this.symbol = symbol;
    }

    /** Also knows PartiQL's second spelling of "not equal". */
    public static Relation ofSymbol(String symbol) {
        for (Relation relation : values()) {
            if (relation.symbol.equals(symbol)) {
                return relation;
            }
        }
        if (symbol.equals("!=")) {
            return NOT_EQUAL;
        }
        throw new IllegalArgumentException(symbol + " is not a comparison");
    }

    public String symbol() {
        return symbol;
    }

    /** The relation that says the same with its operands swapped. */
    public Relation mirrored() {
        return switch (this) {
            case EQUAL, NOT_EQUAL -> this;
            case LESS -> GREATER;
            case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
            case GREATER -> LESS;
            case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
        };
    }

    boolean needsOrder() {
        return this != EQUAL && this != NOT_EQUAL;
    }
}
