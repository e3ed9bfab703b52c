package dev.headwater.tools.publish;

import dev.headwater.engine.PythonCode;

/** Where things lie in an image. {@code launch/entrypoint.sh} relies on it. */
final class ImageLayout {
  /** Changes if a later plan could no longer find the manifest here. */
  static final String VERSION = "1";

  static final String HOME = "/opt/headwater";
  static final String JAVA = HOME + "/java";
  static final String JAR = HOME + "/runtime.jar";
  static final String CAPTURE_JAR = HOME + "/capture.jar";
  static final String ARCHIVE = HOME + "/runtime.jsa";
  static final String OPTIONS = HOME + "/launch/jvm.options";
  static final String ENTRYPOINT = HOME + "/launch/entrypoint.sh";
  static final String CONNECTOR = HOME + "/connector";
  static final String COMPONENTS = CONNECTOR + "/" + PythonCode.FILE;
  static final String PLUGINS = HOME + "/plugins";
  static final String PYTHON_HOME = HOME + "/python";
  static final String PYTHON = PYTHON_HOME + "/bin/python";
  static final String MANIFEST = "manifest.yaml";
  static final String WORKING_FOLDER = "/airbyte";
  static final String USER = "1000:1000";

  private ImageLayout() {}
}
