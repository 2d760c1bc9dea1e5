<?xml version="1.0" encoding="UTF-8"?>
<!-- Neo4j's debug log, kept small, and the log of connections that the idle watcher looks at. -->
<Configuration status="ERROR">
  <Appenders>
    <RollingRandomAccessFile name="DebugLog"
        fileName="${config:server.directories.logs}/debug.log"
        filePattern="$${config:server.directories.logs}/debug.log.%i">
      <Neo4jDebugLogLayout pattern="%d{ISO8601_OFFSET_DATE_TIME_HHMM} %-5p [%c{1.}] %m%n"/>
      <SizeBasedTriggeringPolicy size="5 MB"/>
      <DefaultRolloverStrategy max="1"/>
    </RollingRandomAccessFile>
    <RollingFile name="ClientsLog"
        fileName="${config:server.directories.logs}/clients.log"
        filePattern="$${config:server.directories.logs}/clients.log.%i">
      <PatternLayout pattern="%d{ISO8601_OFFSET_DATE_TIME_HHMM} %m%n"/>
      <SizeBasedTriggeringPolicy size="1 MB"/>
      <DefaultRolloverStrategy max="1"/>
    </RollingFile>
  </Appenders>
  <Loggers>
    <Root level="INFO">
      <AppenderRef ref="DebugLog"/>
    </Root>
    <Logger name="org.neo4j.bolt.protocol.common.connector.ConnectionRegistry"
        level="DEBUG" additivity="false">
      <AppenderRef ref="ClientsLog"/>
    </Logger>
  </Loggers>
</Configuration>
