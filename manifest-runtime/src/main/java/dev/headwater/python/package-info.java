/** The Python child process that holds a run's custom components, and the calls into it. */
package dev.headwater.python;
