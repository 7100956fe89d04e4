package batch

// What the controller puts in a pod for the agent. Pods outlive a release, so none of it can change.
const (
	// ShareDirectory is an empty volume that the init containers fill. It is on all containers of ours and the main one.
	ShareDirectory = "/mnt/share"
	// Agent is the agent's copy there.
	Agent = ShareDirectory + "/cluster-agent"
	// ImageAgent is its place in our own images.
	ImageAgent = "/cluster-agent"

	// ConfigDirectory holds the cluster's ConfigMap, and ConfigKey is its key with the Config, as JSON.
	ConfigDirectory = "/etc/quintet/config"
	ConfigKey       = "cluster.json"
	// SecretDirectory holds a Slurm cluster's Secret, which only root can read, and MungeKey is its key.
	SecretDirectory = "/etc/quintet/secret" //nolint:gosec // It is a path.
	MungeKey        = "munge.key"
	// StateDirectory is the head's state volume, or else an empty one. It may be a new file system, with lost+found.
	StateDirectory = "/var/lib/quintet"

	// NodeVariable holds the Node, as JSON. AddressVariable holds the pod's IP address.
	NodeVariable    = "QUINTET_NODE"
	AddressVariable = "LOCAL_IP"
)

// The agent's commands, each of which is its only argument.
const (
	// CommandInstall, in an init container, copies the agent to ShareDirectory, with the Slurm toolkit if its image has it.
	CommandInstall = "install"
	// CommandInstallPBS, in an init container, copies its image's /opt/pbs and /opt/postgres there.
	CommandInstallPBS = "install-pbs"
	// CommandRun is the main container's. It starts the node's daemons, and ends when one of them does.
	CommandRun = "run"
	// CommandReady is its probe.
	CommandReady = "ready"
	// CommandSync, on the head, reads a Request on its standard input, and prints a Report. Both are JSON.
	CommandSync = "sync"
)
