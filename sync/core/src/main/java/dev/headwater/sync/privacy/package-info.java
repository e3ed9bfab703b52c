/** Takes the private fields out of records and schemas, or puts their hashes in their place. */
@NullMarked
package dev.headwater.sync.privacy;

import org.jspecify.annotations.NullMarked;
