<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- A project that knows only the published artifacts. See scripts/check-outside-use. -->
  <groupId>org.example</groupId>
  <artifactId>outside-use</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.github.stancekit</groupId>
        <artifactId>stance-bom</artifactId>
        <version>0.2.0</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.0.5</version>
    </dependency>
    <dependency>
      <groupId>io.github.stancekit</groupId>
      <artifactId>stance-models</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.stancekit</groupId>
      <artifactId>stance-bayes</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.stancekit</groupId>
      <artifactId>stance-lexicon</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.stancekit</groupId>
      <artifactId>stance-spark</artifactId>
    </dependency>
  </dependencies>
</project>
