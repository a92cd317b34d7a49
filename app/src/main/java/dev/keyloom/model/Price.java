package dev.keyloom.model;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** What a service charges for one thing, in US dollars. The list prices are those of its first US region. */
public enum Price {
    WRITE_UNITS("millionWriteUnits", Target.DYNAMODB, "1 M write units", "0.625"),
    READ_UNITS("millionReadUnits", Target.DYNAMODB, "1 M read units", "0.125"),
    WCU_HOUR("wcuHour", Target.DYNAMODB, "1 WCU an hour", "0.00065"),
    RCU_HOUR("rcuHour", Target.DYNAMODB, "1 RCU an hour", "0.00013"),
    TABLE_STORAGE("gbMonth", Target.DYNAMODB, "1 GB a month", "0.25"),
    MANUAL("manualHour", Target.COSMOS, "100 RU/s an hour", "0.008"),
    AUTOSCALE("autoscaleHour", Target.COSMOS, "The same, autoscale", "0.012"),
    SERVERLESS("millionRequestUnits", Target.COSMOS, "1 M RU, serverless", "0.25"),
    CONTAINER_STORAGE("gbMonth", Target.COSMOS, "1 GB a month", "0.25");

    private final String id;
    private final Target target;
    private final String label;
    private final BigDecimal listed;

    Price(String id, Target target, String label, String listed) {
        this.id = id;
        this.target = target;
        this.label = label;
        this.listed = new BigDecimal(listed);
    }

    public static List<Price> allOf(Target target) {
        return Stream.of(values()).filter(price -> price.target == target).toList();
    }

    /** When the list prices were published. */
    public static String listDate(Target target) {
        return target == Target.DYNAMODB ? "2026-11" : "2025-07";
    }

    /** Its name in a model file. */
    public String id() {
        return id;
    }

    public String label() {
        return label;
    }

    public BigDecimal listed() {
        return listed;
    }
}
