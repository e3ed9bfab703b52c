package dev.headwater.engine;

import dev.headwater.document.Node;

/**
 * A stream that a dynamic stream has made.
 *
 * @param dynamicStreamName the name of what made it, or {@code dynamic_stream_N} if that has none
 * @param definition the template with its references resolved and its mappings applied. It may hold
 *     secrets from the config
 * @param outerParametersWin whether the definition's outer $parameters win over those of its parts
 */
public record GeneratedStream(
    String name, String dynamicStreamName, Node definition, boolean outerParametersWin) {}
