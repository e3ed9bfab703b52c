/** Finds or makes a Python that has Airbyte's CDK. */
package dev.headwater.python.environment;
