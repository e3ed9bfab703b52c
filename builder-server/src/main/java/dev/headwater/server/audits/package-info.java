/** Audits a connector against its live API. */
package dev.headwater.server.audits;
