<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.headwater</groupId>
    <artifactId>headwater</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>sync-schedule</artifactId>
  <description>Runs a folder's connections on their schedules, with alerts and metrics.</description>

  <dependencies>
    <dependency>
      <groupId>dev.headwater</groupId>
      <artifactId>protocol</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.headwater</groupId>
      <artifactId>manifest-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.headwater</groupId>
      <artifactId>sync-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.cronutils</groupId>
      <artifactId>cron-utils</artifactId>
      <version>9.2.1</version>
    </dependency>
    <dependency>
      <groupId>io.prometheus</groupId>
      <artifactId>prometheus-metrics-exposition-textformats</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.headwater</groupId>
      <artifactId>test-kit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
