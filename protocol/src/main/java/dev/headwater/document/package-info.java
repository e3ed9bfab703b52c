/** Users' YAML and JSON files as trees whose nodes know their line. */
package dev.headwater.document;
