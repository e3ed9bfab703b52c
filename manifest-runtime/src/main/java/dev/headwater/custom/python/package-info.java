/** Fits Python objects to the roles that the engine gives its components. */
package dev.headwater.custom.python;
