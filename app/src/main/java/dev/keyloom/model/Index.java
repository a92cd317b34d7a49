package dev.keyloom.model;

import dev.keyloom.store.dynamo.table.IndexProjection;

/** A secondary index as its designer left it, which DynamoDB may or may not accept. */
public record Index(
        String name, String description, boolean local, Key key, IndexProjection projection, Kept workbench) {
    public Index(String name, Key key) {
        this(name, "", false, key, IndexProjection.ALL, Kept.NOTHING);
    }

    public Index withName(String other) {
        return new Index(other, description, local, key, projection, workbench);
    }

    public Index withDescription(String other) {
        return new Index(name, other, local, key, projection, workbench);
    }

    public Index withLocal(boolean other) {
        return new Index(name, description, other, key, projection, workbench);
    }

    public Index withKey(Key other) {
        return new Index(name, description, local, other, projection, workbench);
    }

    public Index withProjection(IndexProjection other) {
        return new Index(name, description, local, key, other, workbench);
    }
}
