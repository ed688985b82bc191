<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.stancekit</groupId>
    <artifactId>stancekit-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>stance-spark</artifactId>
  <name>stance-spark</name>
  <description>Stance predictions and opinion frames as Spark columns.</description>

  <properties>
    <module.name>io.github.stancekit.spark</module.name>
    <test.jvm.flags>-XX:+UseSerialGC -XX:TieredStopAtLevel=1 ${spark.jvm.flags}</test.jvm.flags>
  </properties>

  <!-- The versions that Spark itself ships, which win on a cluster and so are the ones to test with. -->
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>2.18.6</version>
        <scope>import</scope>
        <type>pom</type>
      </dependency>
      <dependency>
        <groupId>commons-io</groupId>
        <artifactId>commons-io</artifactId>
        <version>2.18.0</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.github.stancekit</groupId>
      <artifactId>stance-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.stancekit</groupId>
      <artifactId>stance-models</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.stancekit</groupId>
      <artifactId>stance-lexicon</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.stancekit</groupId>
      <artifactId>stance-core</artifactId>
      <scope>test</scope>
      <type>test-jar</type>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <SPARK_HOME>${project.build.directory}/spark-home</SPARK_HOME>
            <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
