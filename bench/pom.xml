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

  <artifactId>bench</artifactId>
  <description>The benchmark runner, which needs only the JDK.</description>

  <dependencies>
    <dependency>
      <groupId>codelang</groupId>
      <artifactId>harness</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>codelang</groupId>
      <artifactId>compiler</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>codelang</groupId>
      <artifactId>compiler</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
