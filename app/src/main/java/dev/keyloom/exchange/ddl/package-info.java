/** SQL schemas of PostgreSQL, MySQL and SQL Server as entities and relations. */
@NullMarked
package dev.keyloom.exchange.ddl;

import org.jspecify.annotations.NullMarked;
