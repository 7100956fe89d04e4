package integration_test

import (
	"encoding/json"
	"fmt"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
	. "github.com/quintet-io/quintet/internal/fixture"
)

var awsAuth = Object{Kind: ConfigMaps, Namespace: "kube-system", Name: "aws-auth"}

// mapping is an entry of mapRoles.
type mapping struct {
	RoleARN  string   `json:"rolearn"`
	Username string   `json:"username"`
	Groups   []string `json:"groups"`
}

func nodeMapping(role string) mapping {
	return mapping{role, "system:node:{{EC2PrivateDNSName}}", []string{"system:bootstrappers", "system:nodes"}}
}

func mappings() (all []mapping) {
	GinkgoHelper()
	Expect(yaml.Unmarshal([]byte(awsAuth.Text("data", "mapRoles")), &all)).To(Succeed())
	return all
}

func mappingsOf(role string) []mapping {
	GinkgoHelper()
	return slices.DeleteFunc(mappings(), func(m mapping) bool { return m.RoleARN != role })
}

// editAuth sets keys of aws-auth, which it makes if need be.
func editAuth(format string, args ...any) {
	GinkgoHelper()
	Expect(client.IgnoreAlreadyExists(cluster.Client.Create(ctx, awsAuth.Manifest()))).To(Succeed())
	awsAuth.Edit("data: {" + fmt.Sprintf(format, args...) + "}")
}

// admit maps a role as someone other than the controller would.
func admit(entry mapping) {
	GinkgoHelper()
	editAuth("mapRoles: %q", Must(yaml.JSONToYAML(Must(json.Marshal(append(mappings(), entry))))))
}

func roleARN(name string) string { return "arn:aws:iam::" + fakeaws.Account + ":role/" + name }

func (g group) roleARN() string { return roleARN(g.base()) }

// usersRole makes a role at that path and its profile, both named after the spec's namespace.
// It returns the fields that use them.
func usersRole(path string) string {
	fake.AddRole(fakeaws.Role{Name: namespace, Path: path})
	fake.AddProfile(fakeaws.Profile{Name: namespace, Role: namespace})
	return configured(`roleName: $NS, instanceProfileName: $NS`)
}
