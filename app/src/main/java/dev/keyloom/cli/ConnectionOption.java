package dev.keyloom.cli;

import static java.util.Objects.requireNonNullElse;

import dev.keyloom.connect.Connection;
import dev.keyloom.connect.cloud.Location;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Target;
import dev.keyloom.store.cosmos.Account;
import java.time.InstantSource;
import picocli.CommandLine.Option;

/** Where a real service is. No option takes a secret, which the shell's history and the list of processes would show. */
final class ConnectionOption {
    static final String KEY_VARIABLE = "COSMOS_KEY";

    @Option(
            names = "--endpoint",
            paramLabel = "URL",
            description = "The service's address. For Cosmos DB, the key is read from " + KEY_VARIABLE
                    + ", and without one Entra ID is used.")
    private String endpoint = "";

    @Option(names = "--profile", paramLabel = "P", description = "The AWS profile, which may be one of SSO.")
    private String profile = "";

    @Option(names = "--region", paramLabel = "R", description = "The AWS region, unless it is the profile's.")
    private String region = "";

    @Option(
            names = "--database",
            paramLabel = "NAME",
            description = "The Cosmos DB database. The model's name unless given.")
    private String database = "";

    boolean isGiven() {
        return !(endpoint + profile + region + database).isEmpty();
    }

    boolean namesDatabase() {
        return !database.isEmpty();
    }

    /** Nothing is sent yet. */
    Connection to(Target target, String modelName, InstantSource clock) {
        if (endpoint.isEmpty() && profile.isEmpty()) {
            throw new EditRefusedException(
                    target == Target.COSMOS
                            ? "Say which account with --endpoint"
                            : "Say which account with --profile or --endpoint");
        }
        if (target == Target.COSMOS ? !(profile + region).isEmpty() : namesDatabase()) {
            throw new EditRefusedException(
                    target == Target.COSMOS
                            ? "--profile and --region are for DynamoDB"
                            : "--database is for Cosmos DB");
        }
        return new Connection(
                target == Target.COSMOS
                        ? Location.ofCosmos(
                                endpoint,
                                namesDatabase() ? database : Account.nameLike(modelName),
                                requireNonNullElse(System.getenv(KEY_VARIABLE), ""))
                        : Location.ofDynamo(endpoint, profile, region),
                clock);
    }
}
