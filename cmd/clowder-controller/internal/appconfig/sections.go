package appconfig

// Database is the app's PostgreSQL.
type Database struct {
	AdminPassword string `json:"adminPassword"`
	AdminUsername string `json:"adminUsername"`
	Hostname      string `json:"hostname"`
	Name          string `json:"name"`
	Password      string `json:"password"`
	Port          int32  `json:"port"`
	RDSCA         string `json:"rdsCa,omitempty"`
	SSLMode       string `json:"sslMode"`
	Username      string `json:"username"`
}

// InMemoryDB is the app's Redis-compatible store.
type InMemoryDB struct {
	Hostname string `json:"hostname"`
	Password string `json:"password,omitempty"`
	Port     int32  `json:"port"`
	SSLMode  bool   `json:"sslMode"`
	Username string `json:"username,omitempty"`
}

// Kafka is the app's brokers and topics.
type Kafka struct {
	Brokers []Broker `json:"brokers"`
	Topics  []Topic  `json:"topics"`
}

// Broker is one Kafka broker.
type Broker struct {
	AuthType         string `json:"authtype,omitempty"`
	CACert           string `json:"cacert,omitempty"`
	Hostname         string `json:"hostname"`
	Port             int32  `json:"port"`
	SASL             *SASL  `json:"sasl,omitempty"`
	SecurityProtocol string `json:"securityProtocol,omitempty"`
}

// SASL is how to sign in to a broker.
type SASL struct {
	Password         string `json:"password,omitempty"`
	Mechanism        string `json:"saslMechanism,omitempty"`
	SecurityProtocol string `json:"securityProtocol,omitempty"`
	Username         string `json:"username,omitempty"`
}

// Topic gives the real name of a topic that the app asked for.
type Topic struct {
	Name          string `json:"name"`
	RequestedName string `json:"requestedName"`
}

// ObjectStore is the app's buckets.
type ObjectStore struct {
	AccessKey string   `json:"accessKey,omitempty"`
	Buckets   []Bucket `json:"buckets"`
	Hostname  string   `json:"hostname"`
	Port      int32    `json:"port"`
	SecretKey string   `json:"secretKey,omitempty"`
	TLS       bool     `json:"tls"`
}

// Bucket gives the real name of a bucket that the app asked for, and how to reach it.
type Bucket struct {
	AccessKey     string  `json:"accessKey"`
	Endpoint      string  `json:"endpoint"`
	Name          string  `json:"name"`
	Region        *string `json:"region,omitempty"`
	RequestedName string  `json:"requestedName"`
	SecretKey     string  `json:"secretKey"`
	TLS           bool    `json:"tls,omitempty"`
}

// Logging is where the app's logs go.
type Logging struct {
	CloudWatch CloudWatch `json:"cloudwatch"`
	Type       string     `json:"type"`
}

// CloudWatch is a log group, and the credentials for it.
type CloudWatch struct {
	AccessKeyID     string `json:"accessKeyId"`
	LogGroup        string `json:"logGroup"`
	Region          string `json:"region"`
	SecretAccessKey string `json:"secretAccessKey"`
}

// FeatureFlags is the app's Unleash server.
type FeatureFlags struct {
	ClientAccessToken string `json:"clientAccessToken"`
	Hostname          string `json:"hostname"`
	Port              int32  `json:"port"`
	Scheme            string `json:"scheme"`
}
