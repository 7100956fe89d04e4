package decide

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/api/cluster/v1alpha1"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/render"
	"github.com/quintet-io/quintet/internal/children"
	"github.com/quintet-io/quintet/internal/status"
)

const (
	lowestPort = 10000
	portRange  = 10000
)

// Inherited reports whether a cluster's children include a pod that the earlier controller made.
func Inherited(set children.Set) bool { return slices.ContainsFunc(podsOf(set), pod.inherited) }

func (p pod) inherited() bool {
	return p.Annotations[v1alpha1.AnnotationInputs] == "" && !p.terminating()
}

func (p *Plan) configMap() *corev1.ConfigMap {
	return children.Named[*corev1.ConfigMap](p.Situation.Children, p.Cluster.Name)
}

// liveConfig returns what the ConfigMap holds, if there is one of ours.
func (p *Plan) liveConfig() (config batch.Config, ours bool) {
	live := p.configMap()
	ours = live != nil && json.Unmarshal([]byte(live.Data[batch.ConfigKey]), &config) == nil
	return config, ours
}

func (p *Plan) hasPods() bool {
	return slices.ContainsFunc(p.pods, func(live pod) bool { return !live.terminating() })
}

func (p *Plan) earlierKey(key string) string {
	if config := p.configMap(); config != nil {
		return config.Data[key]
	}
	return ""
}

// adopt keeps a cluster of the earlier controller as it is: its batch system is too old to take a node of ours.
// One that is not ready, as with hostNetwork, has never started, and is made anew.
func (p *Plan) adopt() {
	if p.configMap() == nil && !p.hasPods() { // It has been suspended, and resumed before the status said so.
		p.next.Adopted = nil
	}
	_, ours := p.liveConfig()
	if p.next.Adopted == nil && Inherited(p.Situation.Children) && p.earlierKey("ready") != "false" && !ours {
		p.cluster.Adopted = &v1alpha1.Adoption{InitImage: p.earlierImage(), Replicas: p.earlierCounts(), Inputs: map[string]string{}}
		for i := range p.cluster.Types {
			p.cluster.Adopted.Inputs[p.cluster.Types[i].Name] = p.cluster.Inputs(&p.cluster.Types[i])
		}
		p.next.Adopted = p.cluster.Adopted
		p.next.Ports = p.earlierPorts()
	}
	p.cluster.Adopted = p.next.Adopted
	if settings := p.cluster.Settings(); p.next.Adopted != nil &&
		(len(settings.Cluster)+len(settings.Partitions) > 0 || p.cluster.StateClaim() != "") {
		p.trouble("SuspensionNeeded", "settings, partitions and stateVolume apply once the cluster has been suspended and resumed")
	}
}

func (p *Plan) earlierImage() string {
	for _, live := range p.pods {
		for _, container := range live.Spec.InitContainers {
			if container.Name == render.InitName(p.Cluster.Spec.ClusterType) && live.inherited() {
				return container.Image
			}
		}
	}
	return p.With.Systems[p.Cluster.Spec.ClusterType].InitImage
}

// earlierCounts returns how many replicas of each type have a pod, or are named in the configuration.
func (p *Plan) earlierCounts() map[string]int32 {
	counts := map[string]int32{p.cluster.Types[0].Name: 1}
	for _, live := range p.pods {
		counts[live.typeName] = max(counts[live.typeName], live.index+1)
	}
	node := regexp.MustCompile(`(?:^|[\s="'])` + p.Cluster.Name + `-([a-z][-a-z0-9]*)-(\d{1,4})\b`)
	for _, match := range node.FindAllStringSubmatch(p.earlierKey("slurm.conf")+p.earlierKey("entrypoint.sh"), -1) {
		index, _ := strconv.ParseInt(match[2], 10, 32) // It is at most four digits.
		counts[match[1]] = max(counts[match[1]], int32(index)+1)
	}
	return counts
}

func (p *Plan) earlierPorts() *v1alpha1.Ports {
	port := func(key string) int32 {
		match := regexp.MustCompile(`(?mi)^\s*` + key + `=(\d{1,5})`).FindStringSubmatch(p.earlierKey("slurm.conf"))
		if match == nil {
			return 0
		}
		number, _ := strconv.ParseInt(match[1], 10, 32) // It is at most five digits.
		return int32(number)
	}
	if ports := (v1alpha1.Ports{Controller: port("SlurmctldPort"), Node: port("SlurmdPort")}); min(
		ports.Controller,
		ports.Node,
	) > 0 {
		return &ports
	}
	return nil
}

// choosePorts settles Slurm's. All daemons would have to restart for others, so they stay while there are pods.
func (p *Plan) choosePorts() {
	if !p.cluster.Slurm() {
		p.next.Ports = nil
		return
	}
	declared := p.cluster.DeclaredPorts()
	// The ConfigMap is written before any pod, and the status only after.
	if config, _ := p.liveConfig(); config.ControllerPort != 0 {
		p.next.Ports = &v1alpha1.Ports{Controller: config.ControllerPort, Node: config.NodePort}
	}
	if !p.hasPods() {
		p.next.Ports = cmp.Or(declared, p.next.Ports)
	}
	if p.next.Ports = cmp.Or(p.next.Ports, declared); p.next.Ports == nil {
		// They follow from the UID, so a crash before they are stored cannot give two pods different ones.
		sum := sha256.Sum256([]byte(p.Cluster.UID))
		first := lowestPort + 2*int32(binary.BigEndian.Uint16(sum[:])%(portRange/2))
		p.next.Ports = &v1alpha1.Ports{Controller: first, Node: first + 1}
		message := fmt.Sprintf("No main container declares slurmctl-port and slurmd-port, so they are %d and %d", first, first+1)
		p.events = append(p.events, status.Event{Reason: "SlurmPortsNotSet", Message: message})
	}
	if p.cluster.Ports = *p.next.Ports; declared != nil && *declared != p.cluster.Ports {
		p.trouble("PortsPending", "the new ports apply once the cluster has been suspended and resumed")
	}
}

// count settles how many pods each type is to have.
func (p *Plan) count() {
	p.counts = map[string]int32{}
	for _, t := range p.cluster.Types {
		p.counts[t.Name] = t.Count
		switch adopted := p.cluster.Adopted; {
		case adopted != nil && t.Count > adopted.Replicas[t.Name]:
			p.counts[t.Name] = adopted.Replicas[t.Name]
			p.trouble("NodeListFixed", "%s stays at %d replicas, since the cluster was taken over with a fixed list of nodes; "+
				"suspend and resume it to have more", t.Key, p.counts[t.Name])
		case adopted == nil && t.Head && t.Count > 1:
			p.counts[t.Name] = 1
			p.trouble("OneHeadOnly", "%s has one pod, since Slurm is given no backup controller; set its replicas to 1", t.Key)
		}
	}
}
