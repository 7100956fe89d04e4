# Rules for Prometheus's JMX exporter. A bean such as kafka.server:type=T,name=N,topic=X gives kafka_server_t_n{topic="X"}.
# The first rule that matches wins, so beans with more labels come first.
lowercaseOutputName: true
lowercaseOutputLabelNames: true
rules:
  - pattern: 'kafka\.(\w+)<type=([^,]+), name=(\w+)PerSec\w*, ([^=]+)=([^,]+), ([^=]+)=([^,]+)><>Count'
    name: kafka_$1_$2_$3_total
    type: COUNTER
    labels: {"$4": "$5", "$6": "$7"}
  - pattern: 'kafka\.(\w+)<type=([^,]+), name=(\w+)PerSec\w*, ([^=]+)=([^,]+)><>Count'
    name: kafka_$1_$2_$3_total
    type: COUNTER
    labels: {"$4": "$5"}
  - pattern: 'kafka\.(\w+)<type=([^,]+), name=(\w+)PerSec\w*><>Count'
    name: kafka_$1_$2_$3_total
    type: COUNTER
  - pattern: 'kafka\.(\w+)<type=([^,]+), name=([^,]+), ([^=]+)=([^,]+), ([^=]+)=([^,]+)><>Value'
    name: kafka_$1_$2_$3
    type: GAUGE
    labels: {"$4": "$5", "$6": "$7"}
  - pattern: 'kafka\.(\w+)<type=([^,]+), name=([^,]+), ([^=]+)=([^,]+)><>Value'
    name: kafka_$1_$2_$3
    type: GAUGE
    labels: {"$4": "$5"}
  - pattern: 'kafka\.(\w+)<type=([^,]+), name=([^,]+)><>Value'
    name: kafka_$1_$2_$3
    type: GAUGE
  - pattern: 'kafka\.(\w+)<type=([^,]+), name=([^,]+), ([^=]+)=([^,]+)><>Count'
    name: kafka_$1_$2_$3_count
    type: COUNTER
    labels: {"$4": "$5"}
  - pattern: 'kafka\.(\w+)<type=([^,]+), name=([^,]+)><>Count'
    name: kafka_$1_$2_$3_count
    type: COUNTER
