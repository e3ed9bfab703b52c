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

  <artifactId>sync-cli</artifactId>
  <description>The commands sync and runs.</description>

  <properties>
    <main.class>dev.headwater.sync.cli.SyncRunner</main.class>
  </properties>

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
      <groupId>dev.headwater</groupId>
      <artifactId>sync-sql</artifactId>
    </dependency>
    <!-- The commands read schedules, and serve no metrics. -->
    <dependency>
      <groupId>dev.headwater</groupId>
      <artifactId>sync-schedule</artifactId>
      <exclusions>
        <exclusion>
          <groupId>io.prometheus</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.headwater</groupId>
      <artifactId>connector-tools</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.headwater</groupId>
      <artifactId>test-kit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The archive's sync.jar holds only a class path, so that no library is packed twice. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>starter</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>starter</classifier>
              <attach>false</attach>
              <excludes>
                <exclude>**</exclude>
              </excludes>
              <archive>
                <addMavenDescriptor>false</addMavenDescriptor>
                <manifest>
                  <mainClass>${main.class}</mainClass>
                  <addClasspath>true</addClasspath>
                  <classpathLayoutType>custom</classpathLayoutType>
                  <customClasspathLayout>${archive.libraries}/$${artifact.groupId}.$${artifact.artifactId}-$${artifact.version}.jar</customClasspathLayout>
                </manifest>
                <manifestEntries>
                  <Class-Path>${archive.libraries}/${project.groupId}.${project.build.finalName}.jar</Class-Path>
                  <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/sync.jar</outputFile>
              <transformers combine.children="append">
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>${main.class}</mainClass>
                  <!-- DuckDB is native code, of which Java 24 and later would warn. -->
                  <manifestEntries>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
