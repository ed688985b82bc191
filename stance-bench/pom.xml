<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.stancekit</groupId>
    <artifactId>stancekit-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>stance-bench</artifactId>
  <name>stance-bench</name>
  <description>Speed and quality benchmarks. Not published.</description>

  <properties>
    <module.name>io.github.stancekit.bench</module.name>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.stancekit</groupId>
      <artifactId>stance-core</artifactId>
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
      <artifactId>stance-formats</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.stancekit</groupId>
      <artifactId>stance-llm</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>ai.djl.pytorch</groupId>
      <artifactId>pytorch-engine</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>ai.djl.pytorch</groupId>
      <artifactId>pytorch-jni</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>ai.djl.pytorch</groupId>
      <artifactId>pytorch-native-cpu</artifactId>
      <version>${pytorch.version}</version>
      <scope>runtime</scope>
      <classifier>${pytorch.platform}</classifier>
    </dependency>
    <dependency>
      <groupId>io.github.stancekit</groupId>
      <artifactId>stance-core</artifactId>
      <scope>test</scope>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer</artifactId>
      <version>0.24.0</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
