/**
 * Looks at a manifest without running it. This is all that other modules see of the interpreter's
 * insides.
 *
 * <ul>
 *   <li>{@link dev.headwater.inspect.Inspection}: every component and template of a manifest,
 *       whatever mistakes it has.
 *   <li>{@link dev.headwater.inspect.Outline}: the streams, keys and schemas that a valid manifest
 *       promises its users.
 *   <li>{@link dev.headwater.inspect.Manifests}: the format's JSON Schema, and a manifest with its
 *       references and parameters filled in.
 *   <li>{@link dev.headwater.inspect.TemplateLanguage}: the names that templates can use.
 * </ul>
 */
package dev.headwater.inspect;
