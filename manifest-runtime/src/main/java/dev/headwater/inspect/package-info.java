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
 *
 * <p>An inspection goes on past mistakes and stops at custom components. An outline uses the
 * engine's own binder, schema loaders and stream generators instead, so it fails at a mistake in
 * what it reads, and names the same streams and files as a read.
 */
package dev.headwater.inspect;
