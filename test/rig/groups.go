package rig

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	groupv1 "github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

const revisionLabel = "example.com/revision"

// groups have one node each, which an edit replaces.
type groups struct{ series }

func newGroups(r *Rig) Workload {
	return groups{series{r, "groups", groupManifest, Conditions("Ready")}}
}

func groupManifest(name string, revision int) string {
	return fmt.Sprintf(`
apiVersion: instancemgr.keikoproj.io/v1alpha1
kind: InstanceGroup
metadata:
  name: %s
  annotations: {instancemgr.keikoproj.io/os-family: amazonlinux2023}
spec:
  provisioner: eks
  strategy: {type: rollingUpdate}
  eks:
    minSize: 1
    maxSize: 2
    configuration:
      clusterName: demo
      image: latest
      instanceType: m6i.large
      subnets: [private-a]
      securityGroups: [nodes]
      labels: {%s: "%d"}
`, name, revisionLabel, revision)
}

func (g groups) Expected(n, revision int) map[string]string {
	base := "demo-" + g.namespace + "-" + Name(n)
	return map[string]string{
		"Role " + base:             "",
		"InstanceProfile " + base:  "",
		"LaunchTemplate " + base:   "",
		"AutoScalingGroup " + base: "1 instance",
		"Access " + base:           "",
		"Node " + Name(n):          strconv.Itoa(revision),
	}
}

// awsState is the part of fakeaws' state that a group adds to.
type awsState struct {
	Roles, Profiles map[string]struct{ ARN string }
	Templates       map[string]struct{ ID, Name string }
	Groups          map[string]struct{ Instances []instance }
}

type instance struct {
	Node   string
	Launch struct{ UserData string }
}

func (a *AWS) state(ctx context.Context) (state awsState, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.url+"/state", nil)
	if err != nil {
		return state, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return state, err
	}
	defer response.Body.Close()
	return state, json.NewDecoder(response.Body).Decode(&state)
}

func (g groups) Inventory(ctx context.Context) (Inventory, error) {
	state, err := g.rig.AWS.state(ctx)
	if err != nil {
		return nil, err
	}
	inventory := Inventory{}
	for name := range state.Roles {
		inventory.add("Role "+name, Thing{Identity: present})
	}
	for name := range state.Profiles {
		inventory.add("InstanceProfile "+name, Thing{Identity: present})
	}
	for _, key := range slices.Sorted(maps.Keys(state.Templates)) {
		template := state.Templates[key] // Its name ends with the time of its creation.
		inventory.add("LaunchTemplate "+template.Name[:strings.LastIndex(template.Name, "-")], Thing{Identity: template.ID})
	}
	revisions := map[string]string{}
	for name, group := range state.Groups {
		inventory.add("AutoScalingGroup "+name, Thing{State: fmt.Sprint(len(group.Instances), " instance"), Identity: present})
		for _, instance := range group.Instances {
			if match := launchedRevision.FindStringSubmatch(instance.Launch.UserData); match != nil {
				revisions[instance.Node] = match[1]
			}
		}
	}
	return inventory, g.addFromCluster(ctx, inventory, revisions)
}

var (
	launchedRevision = regexp.MustCompile(regexp.QuoteMeta(revisionLabel) + `\W+(\d+)`)
	mappedRole       = regexp.MustCompile(`rolearn: \S+/(\S+)`)
)

// addFromCluster adds the entries of aws-auth, and the Nodes with the revisions that they were launched from.
func (g groups) addFromCluster(ctx context.Context, inventory Inventory, revisions map[string]string) error {
	var auth corev1.ConfigMap
	err := g.rig.Client.Get(ctx, client.ObjectKey{Namespace: "kube-system", Name: "aws-auth"}, &auth)
	if client.IgnoreNotFound(err) != nil {
		return err
	}
	for _, match := range mappedRole.FindAllStringSubmatch(auth.Data["mapRoles"], -1) {
		inventory.add("Access "+match[1], Thing{Identity: present})
	}
	var nodes corev1.NodeList
	err = g.rig.Client.List(ctx, &nodes, client.HasLabels{groupv1.LabelRole})
	for _, node := range nodes.Items {
		thing := Thing{State: revisions[node.Name]}
		if node.Spec.Unschedulable {
			thing.State = "cordoned"
		}
		inventory.add("Node "+node.Labels[groupv1.LabelRole], thing)
	}
	return err
}
