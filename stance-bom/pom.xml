<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: importing this BOM must not pin an application's other libraries. -->
  <groupId>io.github.stancekit</groupId>
  <artifactId>stance-bom</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>
  <name>stance-bom</name>
  <description>One version for every stancekit module.</description>
  <developers>
    <developer>
      <name>The stancekit project</name>
    </developer>
  </developers>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.github.stancekit</groupId>
        <artifactId>stance-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.stancekit</groupId>
        <artifactId>stance-models</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.stancekit</groupId>
        <artifactId>stance-estimates</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.stancekit</groupId>
        <artifactId>stance-taxonomy</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.stancekit</groupId>
        <artifactId>stance-bayes</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.stancekit</groupId>
        <artifactId>stance-lexicon</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.stancekit</groupId>
        <artifactId>stance-formats</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.stancekit</groupId>
        <artifactId>stance-llm</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.stancekit</groupId>
        <artifactId>stance-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
