/** A connector's config as the user gives it, and saving it when the connector changes it. */
package dev.headwater.configfile;
