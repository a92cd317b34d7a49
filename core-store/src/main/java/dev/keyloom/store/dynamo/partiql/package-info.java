/** PartiQL statements, compiled to the same requests and expression trees as the API. */
@NullMarked
package dev.keyloom.store.dynamo.partiql;

import org.jspecify.annotations.NullMarked;
