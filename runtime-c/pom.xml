<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>codelang</groupId>
    <artifactId>code-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>runtime-c</artifactId>
  <description>The C runtime and the bundled modules, packaged as resources.</description>

  <build>
    <resources>
      <resource>
        <directory>src/main/c</directory>
        <targetPath>codelang/runtime/c</targetPath>
      </resource>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
    </resources>
  </build>

  <profiles>
    <profile>
      <id>tests</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>codelang</groupId>
          <artifactId>harness</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
