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

  <artifactId>fuzzer</artifactId>
  <description>Generates programs and compares their builds with the reference interpreter.</description>

  <dependencies>
    <dependency>
      <groupId>codelang</groupId>
      <artifactId>codegen</artifactId>
    </dependency>
    <dependency>
      <groupId>codelang</groupId>
      <artifactId>oracle</artifactId>
    </dependency>
    <dependency>
      <groupId>codelang</groupId>
      <artifactId>harness</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>codelang</groupId>
      <artifactId>compiler</artifactId>
      <type>test-jar</type>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The class path of `make fuzz`. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
