/**
 * Makes streams of the GET operations in a Swagger 2 or OpenAPI 3 description. {@link
 * OpenApiImport} is the way in. A reference to another file or host is never loaded.
 */
@NullMarked
package dev.headwater.tools.draft.openapi;

import org.jspecify.annotations.NullMarked;
