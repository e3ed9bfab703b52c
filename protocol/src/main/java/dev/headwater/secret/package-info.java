/** Which names and config values are secret, and how secrets are kept out of a text. */
package dev.headwater.secret;
