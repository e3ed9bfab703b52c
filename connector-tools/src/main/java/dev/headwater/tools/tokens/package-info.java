/** Keeps the tokens that rotate while a command reads the live API. */
package dev.headwater.tools.tokens;
