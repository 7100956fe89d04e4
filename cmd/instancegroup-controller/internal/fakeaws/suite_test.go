package fakeaws_test

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
)

var (
	ctx  context.Context
	fake *fakeaws.AWS

	launch = fakeaws.Launch{Image: "ami-1", InstanceType: "m5.large", Profile: "nodes"}
)

func TestFake(t *testing.T) {
	ctx = t.Context()
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(30 * time.Second)
	SetDefaultConsistentlyDuration(300 * time.Millisecond)
	RunSpecs(t, "Fake AWS")
}

// start makes an account with a template and a group of two, both named web.
func start(options fakeaws.Options) {
	GinkgoHelper()
	var err error
	fake, err = fakeaws.Start(ctx, options)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(fake.Close)
	fake.AddCluster(fakeaws.Cluster{Name: "prod"})
	fake.AddSubnet(fakeaws.Subnet{ID: "subnet-1"})
	fake.AddImage(fakeaws.Image{ID: launch.Image})
	fake.AddRole(fakeaws.Role{Name: "nodes", Path: "/team/"})
	fake.AddProfile(fakeaws.Profile{Name: "nodes", Role: "nodes"})
	fake.AddVersion("web", launch)
	fake.AddGroup(fakeaws.Group{
		Name: "web", Desired: 2, Max: 9, Subnets: []string{"subnet-1"}, Source: fakeaws.Source{Template: "web"},
		Tags: map[string]string{"KubernetesCluster": "prod"},
	})
}

// send returns the body of the answer, whatever its status.
func send(service, method, path, body string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, method, fake.URL()+path, strings.NewReader(body))
	if err != nil {
		return "", err
	}
	request.Header.Set("Authorization", "Credential=fake/20260101/"+fakeaws.Region+"/"+service+"/aws4_request")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	return string(answer), err
}

// ask sends a query such as "iam:GetRole RoleName=nodes".
func ask(query string) (string, error) {
	service, parameters, _ := strings.Cut(query, ":")
	return send(service, http.MethodPost, "/", "Action="+strings.Join(strings.Fields(parameters), "&"))
}

func do(query string) {
	GinkgoHelper()
	Expect(ask(query)).NotTo(ContainSubstring("<Error>"))
}

func web() *fakeaws.Group { return fake.Group("web") }

// members describes the instances of web, each as its state and its template's version.
func members() (described []string) {
	for _, instance := range web().Instances {
		described = append(described, instance.State+" "+instance.Source.Version)
	}
	return described
}

func terminate(id string) {
	GinkgoHelper()
	do("autoscaling:TerminateInstanceInAutoScalingGroup ShouldDecrementDesiredCapacity=false InstanceId=" + id)
}
