package integration_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
	. "github.com/quintet-io/quintet/internal/fixture"
)

// User data in the shapes that instance-manager gives it.
const (
	formerLabels = `instancemgr.keikoproj.io/image=@IMAGE,instancemgr.keikoproj.io/lifecycle=normal,` +
		`node.kubernetes.io/role=@NAME,tier=front`
	formerFlags = `'--node-labels=blank="",` + formerLabels + ` --register-with-taints=only=front:NoExecute  --max-pods=40'`

	formerAmazonLinux2 = `#!/bin/bash
touch /run/early
set -o xtrace
/etc/eks/bootstrap.sh @CLUSTER --use-max-pods false --b64-cluster-ca @CA --apiserver-endpoint @ENDPOINT ` +
		`--dns-cluster-ip 172.20.0.10 --kubelet-extra-args ` + formerFlags + `
set +o xtrace
`
	usersNodeConfig = `apiVersion: node.eks.aws/v1alpha1
kind: NodeConfig
spec:
  cluster: {name: @CLUSTER, apiServerEndpoint: "@ENDPOINT", certificateAuthority: @CA, cidr: 172.20.0.0/16}
`
	formerAmazonLinux2023 = `MIME-Version: 1.0
Content-Type: multipart/mixed; boundary="PART"

--PART
Content-Type: text/x-shellscript; charset="us-ascii"

#!/bin/bash
touch /run/early
--PART
Content-Type: application/node.eks.aws

` + usersNodeConfig + `
--PART
Content-Type: application/node.eks.aws

---
apiVersion: node.eks.aws/v1alpha1
kind: NodeConfig
spec:
  kubelet:
    flags:
      - --node-labels=blank=,` + formerLabels + `
      - --register-with-taints=only=front:NoExecute

--PART--`
	formerBottlerocket = `
[settings.kubernetes]
api-server = "@ENDPOINT"
cluster-certificate = "@CA"
cluster-name = "@CLUSTER"
max-pods = 40
[settings.kubernetes.node-labels]
"blank" = ""
"instancemgr.keikoproj.io/image" = "@IMAGE"
"instancemgr.keikoproj.io/lifecycle" = "normal"
"node.kubernetes.io/role" = "@NAME"
"tier" = "front"
[settings.kubernetes.node-taints]
"only" = "front:NoExecute"
`
	formerWindows = `
<powershell>
  touch /run/early
  [string]$EKSBootstrapScriptFile = "$env:ProgramFiles\Amazon\EKS\Start-EKSBootstrap.ps1"
  & $EKSBootstrapScriptFile -EKSClusterName @CLUSTER -Base64ClusterCA @CA -APIServerEndpoint @ENDPOINT -KubeletExtraArgs ` +
		formerFlags + ` 3>&1 4>&1 5>&1 6>&1
</powershell>`

	earlyScript = `{stage: PreBootstrap, data: "touch /run/early\n"}`
)

// legacy is a group as instance-manager leaves it.
type legacy struct {
	name, family, userData string
	// scripts are the entries of the spec's userData.
	scripts       string
	configuration bool
}

func legacies() []legacy {
	return []legacy{
		{name: "al2", family: "amazonlinux2", userData: formerAmazonLinux2, scripts: earlyScript},
		{
			name: "al2023", family: "amazonlinux2023", userData: formerAmazonLinux2023,
			scripts: fmt.Sprintf(`%s, {stage: NodeConfigYaml, data: %q}`, earlyScript, usersNodeConfig),
		},
		{name: "bottlerocket", family: "bottlerocket", userData: formerBottlerocket},
		{name: "windows", family: "windows", userData: formerWindows, scripts: earlyScript},
		{name: "configuration", family: "amazonlinux2", userData: formerAmazonLinux2, scripts: earlyScript, configuration: true},
	}
}

// leave puts the group into AWS with two nodes, and into the cluster. The controller must be down.
func (l legacy) leave(withStatus bool) group {
	GinkgoHelper()
	g, eks := group{instanceGroups.Named(l.name)}, fake.Cluster(clusterName)
	fill := strings.NewReplacer(
		"@CLUSTER", eks.Name, "@CA", eks.CertificateAuthority, "@ENDPOINT", eks.Endpoint, "@IMAGE", aws.image, "@NAME", l.name).Replace
	source := l.leaveInAWS(g, fill(l.userData))

	g.create(anEKS(), annotated("os-family", l.family), `metadata: {finalizers: [`+v1alpha1.Finalizer+`]}`,
		inSpec(`strategy: {type: rollingUpdate, rollingUpdate: {maxUnavailable: 1}}`),
		configured(`labels: {tier: front, blank: ""}, taints: [{key: only, value: front, effect: NoExecute}],
			bootstrapOptions: {maxPods: 40}, userData: [%s]`, fill(l.scripts)))
	if l.configuration {
		g.Edit(aConfiguration)
	}
	if withStatus {
		g.EditStatus(fmt.Sprintf(`currentState: Ready, provisioner: eks, strategy: rollingUpdate, lifecycle: normal,
			activeScalingGroupName: %s, activeLaunchTemplateName: %q, activeLaunchConfigurationName: %q, nodesInstanceRoleArn: %q,
			conditions: [{type: NodesReady, status: "True"}]`, g.base(), source.Template, source.Configuration, g.roleARN()))
	}
	Eventually(func() ([]corev1.Node, error) { return nodesOf(g.instances()...) }).Should(HaveLen(2))
	return g
}

func (l legacy) leaveInAWS(g group, userData string) (source fakeaws.Source) {
	GinkgoHelper()
	const policy = "arn:aws:iam::aws:policy/Amazon"
	entry := nodeMapping(fake.AddRole(fakeaws.Role{Name: g.base(), Policies: []string{
		policy + "EKSWorkerNodePolicy", policy + "EC2ContainerRegistryReadOnly", policy + "EKS_CNI_Policy",
	}}))
	if l.family == "windows" {
		entry.Groups = append(entry.Groups, "eks:kube-proxy-windows")
	}
	admit(entry)
	launch := fakeaws.Launch{
		Image: aws.image, InstanceType: "m5.large", SecurityGroups: []string{aws.securityGroup}, UserData: userData,
		Profile: fake.AddProfile(fakeaws.Profile{Name: g.base(), Role: g.base()}),
		Volumes: []fakeaws.Volume{{Device: "/dev/xvda", Type: "gp2", Size: 32, DeleteOnTermination: new(true)}},
	}
	if name := g.base() + "-20240301120000"; l.configuration {
		source.Configuration = name
		fake.AddConfiguration(name, launch)
	} else {
		source.Template = name
		fake.AddVersion(name, launch)
	}
	tags := map[string]string{
		"Name": g.base(), "KubernetesCluster": clusterName,
		v1alpha1.TagCluster: clusterName, v1alpha1.TagNamespace: g.Namespace, v1alpha1.TagName: g.Name,
	}
	fake.AddGroup(fakeaws.Group{Name: g.base(), Min: 2, Max: 6, Subnets: []string{aws.subnet}, Source: source, Tags: tags})
	return source
}

// inherit has the controller find those groups when it starts.
func inherit(withStatus bool, left ...legacy) (groups []group) {
	GinkgoHelper()
	WhileControllerIsDown(func() {
		for _, l := range left {
			groups = append(groups, l.leave(withStatus))
		}
	})
	return groups
}
