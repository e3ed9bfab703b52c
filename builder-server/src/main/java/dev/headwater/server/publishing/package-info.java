/** Plans and publishes images of the saved manifests. */
package dev.headwater.server.publishing;
