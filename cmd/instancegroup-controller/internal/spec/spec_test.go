package spec

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"
	"sigs.k8s.io/randfill"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

const (
	anEKSGroup = `{metadata: {namespace: team, name: web}, spec: {provisioner: eks, eks: {minSize: 1, maxSize: 3, configuration: {
  clusterName: prod, image: ami-1, instanceType: m5.large, subnets: [subnet-1], securityGroups: [sg-1]}}}}`
	managed = `spec: {provisioner: eks-managed, eks: null, eks-managed: {maxSize: 1, configuration: {
  clusterName: prod, nodeRole: "arn:aws:iam::1:role/nodes", subnets: [subnet-1]}}}`
	fargate = `spec: {provisioner: eks-fargate, eks: null, eks-fargate: {clusterName: prod, selectors: [{namespace: a}]}}`
	crd     = `spec: {strategy: {type: CRD, crd: {spec: x, crdName: x, statusJSONPath: x,
  statusSuccessString: a, statusFailureString: b}}}`
	onTemplate      = `spec: {eks: {type: LaunchTemplate}}`
	onConfiguration = `spec: {eks: {type: LaunchConfiguration}}`
)

// groupWith returns a valid eks group with merge patches applied.
func groupWith(t *testing.T, patches ...string) *v1alpha1.InstanceGroup {
	t.Helper()
	g, merged := NewWithT(t), []byte("{}")
	for _, patch := range append([]string{anEKSGroup}, patches...) {
		data, err := yaml.YAMLToJSON([]byte(patch))
		g.Expect(err).NotTo(HaveOccurred())
		merged, err = jsonpatch.MergePatch(merged, data)
		g.Expect(err).NotTo(HaveOccurred())
	}
	group := &v1alpha1.InstanceGroup{}
	g.Expect(yaml.UnmarshalStrict(merged, group)).To(Succeed())
	return group
}

func eks(fields string) string      { return "spec: {eks: {" + fields + "}}" }
func config(fields string) string   { return eks("configuration: {" + fields + "}") }
func strategy(fields string) string { return "spec: {strategy: {" + fields + "}}" }
func profile(fields string) string  { return "spec: {eks-fargate: {" + fields + "}}" }
func volume(fields string) string   { return config("volumes: [{name: /dev/xvda, " + fields + "}]") }
func hook(fields string) string {
	return config("lifecycleHooks: [{name: a, lifecycle: launch, " + fields + "}]")
}

func mixed(fields string) string {
	return config("mixedInstancesPolicy: {instancePool: subfamilyflexible, " + fields + "}")
}
func named(length int) string         { return "metadata: {name: " + strings.Repeat("a", length) + "}" }
func annotated(k, v string) string    { return fmt.Sprintf("metadata: {annotations: {%s: %q}}", k, v) }
func with(patches ...string) []string { return patches }

func repeated(format string, count int) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

var (
	noRoleLabel = annotated(v1alpha1.AnnotationDefaultLabels, "")
	autoscaled  = annotated(v1alpha1.AnnotationAutoscaler, "true")
)

func TestEachFaultIsNamedByItsField(t *testing.T) {
	for fault, patches := range map[string][]string{
		`spec.provisioner is "kops"`:                        with("spec: {provisioner: kops}"),
		"spec.eks is required":                              with("spec: {eks: null}"),
		"spec.eks.configuration is required":                with(eks("configuration: null")),
		"configuration.clusterName is required":             with(config("clusterName: null")),
		"configuration.subnets is required":                 with(config("subnets: []")),
		"configuration.securityGroups is required":          with(config("securityGroups: null")),
		"configuration.image is required":                   with(config("image: null")),
		"configuration.instanceType is required":            with(config("instanceType: null")),
		"minSize is 4, which is above maxSize, 3":           with(eks("minSize: 4")),
		"maxSize is 2147483648":                             with(eks("maxSize: 2147483648")),
		"a name of 129 characters":                          with(named(104), noRoleLabel),
		"metadata.name is too long for the label":           with(named(64)),
		"instanceProfileName is required with roleName":     with(config("roleName: mine")),
		`volumes[0].type is "gp3"`:                          with(onConfiguration, volume("type: gp3")),
		`volumes[0].type is "standard"`:                     with(onTemplate, volume("type: standard")),
		"volumes[0].iops needs":                             with(volume("type: gp2, iops: 100")),
		"volumes[0].iops is 99":                             with(volume("type: io1, iops: 99")),
		"volumes[0].throughput needs":                       with(volume("type: io1, throughput: 125")),
		"volumes[0].snapshotId cannot":                      with(volume("type: gp2, size: 1, snapshotId: snap-1")),
		`volumes[1].name repeats "a"`:                       with(config("volumes: [{name: a}, {name: a}]")),
		"licenseSpecifications needs a launch template":     with(onConfiguration, config("licenseSpecifications: [x]")),
		`licenseSpecifications[0] is "x"`:                   with(config("licenseSpecifications: [x]")),
		"availabilityZone needs a launch template":          with(onConfiguration, config("placement: {availabilityZone: a}")),
		`tenancy is "shared"`:                               with(config("placement: {tenancy: shared}")),
		"hostResourceGroupArn needs the tenancy host":       with(config(`placement: {hostResourceGroupArn: "arn:a:b:c:d:e"}`)),
		"httpPutHopLimit is 65":                             with(config("metadataOptions: {httpPutHopLimit: 65}")),
		`containerRuntime is "Containerd"`:                  with(config("bootstrapOptions: {containerRuntime: Containerd}")),
		`labels[a b] has the key "a b"`:                     with(config("labels: {a b: c}")),
		`default-labels][a] has the value "$b"`:             with(annotated(v1alpha1.AnnotationDefaultLabels, "a=$b")),
		`taints[0].effect is "Never"`:                       with(config("taints: [{key: a, effect: Never}]")),
		"tags[0].key is required":                           with(config("tags: [{team: a}]")),
		"tags[0].key starts with aws:":                      with(config(`tags: [{key: "aws:a"}]`)),
		"tags[0].value has 257 characters":                  with(config("tags: [{key: a, value: " + strings.Repeat("é", 257) + "}]")),
		"tags[0].key is " + v1alpha1.TagName:                with(config("tags: [{key: " + v1alpha1.TagName + ", value: db}]")),
		"tags has 51 tags":                                  with(config("tags: " + repeated("{key: k%d}", 46))),
		"tags has 56 tags":                                  with(autoscaled, config("tags: "+repeated("{key: k%d}", 45))),
		"needs the tag k8s.io/cluster-autoscaler/":          with(autoscaled, config("labels: {"+strings.Repeat("a.", 45)+"a/b: c}")),
		`resourceType is "ebs"`:                             with(config("tagSpecifications: [{resourceType: ebs, tags: [{key: a}]}]")),
		"needs instanceTypes or instancePool":               with(config("mixedInstancesPolicy: {spotRatio: 1}")),
		"spotPools needs the strategy LowestPrice":          with(mixed("strategy: CapacityOptimized, spotPools: 2")),
		"spotRatio is 101":                                  with(mixed("spotRatio: 101%")),
		"instanceTypes has 41 types":                        with(mixed("instanceTypes: " + repeated("{type: t%d}", 40))),
		"useSpotPrice cannot be combined":                   with(mixed(""), config("useSpotPrice: true")),
		`spotPrice is "NaN"`:                                with(onConfiguration, config("spotPrice: NaN")),
		"warmPool cannot be combined with mixedInstances":   with(eks("warmPool: {}"), mixed("")),
		"warmPool cannot be combined with spotPrice":        with(eks("warmPool: {}"), config(`spotPrice: "1"`)),
		"warmPool cannot be combined with useSpotPrice":     with(eks("warmPool: {}"), config("useSpotPrice: true")),
		"heartbeatTimeout is 29":                            with(hook("heartbeatTimeout: 29")),
		`roleArn is "mine"`:                                 with(hook("roleArn: mine")),
		`lifecycleHooks[0].lifecycle is "boot"`:             with(config("lifecycleHooks: [{name: a, lifecycle: boot}]")),
		`lifecycleHooks[1].name repeats "a"`:                with(config("lifecycleHooks: [{name: a}, {name: a}]")),
		`strategy.type is "blueGreen"`:                      with(strategy("type: blueGreen")),
		"strategy.type is managed":                          with(strategy("type: managed")),
		"strategy.type is required with a crd block":        with(crd, strategy("type: null")),
		"strategy.crd is required":                          with(strategy("type: crd")),
		"crd.statusJSONPath is required":                    with(crd, strategy("crd: {statusJSONPath: null}")),
		"crd.spec is not a valid template":                  with(crd, strategy(`crd: {spec: "{{"}`)),
		`maxSurge is "-1"`:                                  with(strategy("rollingUpdate: {maxSurge: -1}")),
		`onDrainTimeout is "Wait"`:                          with(strategy("rollingUpdate: {onDrainTimeout: Wait}")),
		`maintenanceWindows[0].start is "24:00"`:            with(strategy(`maintenanceWindows: [{start: "24:00", duration: 1h}]`)),
		`maintenanceWindows[0].duration is "1d"`:            with(strategy("maintenanceWindows: [{duration: 1d}]")),
		`maintenanceWindows[0].days[0] is "Weekend"`:        with(strategy("maintenanceWindows: [{days: [Weekend]}]")),
		`maintenanceWindows[0].timeZone is "Local"`:         with(strategy("maintenanceWindows: [{timeZone: Local}]")),
		"metadata.name has 64 characters":                   with(managed, named(64)),
		"eks-managed.configuration.nodeRole is required":    with(managed, "spec: {eks-managed: {configuration: {nodeRole: null}}}"),
		"type must be managed with the provisioner":         with(fargate, strategy("type: rollingUpdate")),
		"eks-fargate.selectors has 6 selectors":             with(fargate, profile("selectors: "+repeated("{namespace: n%d}", 6))),
		`eks-fargate.subnets[0] is "private"`:               with(fargate, profile("subnets: [private]")),
		"subnets is required; spec.eks.configuration.image": with(config("subnets: null, image: null")),
		"; 88 more fields are at fault":                     with(config("licenseSpecifications: " + repeated("l%d", 100))),
	} {
		t.Run(fault, func(t *testing.T) {
			_, err := Prepare(groupWith(t, patches...), v1alpha1.TypeLaunchTemplate)
			NewWithT(t).Expect(err).To(MatchError(ContainSubstring(fault)))
		})
	}
}

func TestWhatHasNoEffectIsOnlyNoted(t *testing.T) {
	for note, patches := range map[string][]string{
		"spec.eks-fargate has no effect":                 with("spec: {eks-fargate: {}}"),
		`type is "launchconfiguration", not exactly`:     with(eks("type: launchconfiguration")),
		"managedPolicies has no effect with roleName":    with(config("roleName: a, instanceProfileName: a, managedPolicies: [b]")),
		"instanceProfileName has no effect":              with(config("instanceProfileName: a")),
		"tagSpecifications has no effect":                with(onConfiguration, config("tagSpecifications: [{resourceType: volume}]")),
		"mixedInstancesPolicy has no effect":             with(onConfiguration, mixed("")),
		"instancePool has no effect":                     with(mixed("instanceTypes: [{type: m5a.large}]")),
		`spotRatio is "half"`:                            with(mixed("spotRatio: half")),
		"spotPools is 21":                                with(mixed("spotPools: 21")),
		`its stage is "Boot"`:                            with(config("userData: [{stage: Boot}]")),
		"suspendProcesses[1] has no effect":              with(config("suspendProcesses: [Launch, Lunch]")),
		`its fileSystem is "zfs"`:                        with(volume("mountOptions: {fileSystem: zfs, mount: /data}")),
		`its mount is "data"`:                            with(volume("mountOptions: {fileSystem: xfs, mount: data}")),
		`defaultResult is "Retry"`:                       with(hook("defaultResult: Retry")),
		`maxUnavailable is "some"`:                       with(strategy("rollingUpdate: {maxUnavailable: some}")),
		"crd has no effect with the type":                with(crd, strategy("type: rollingUpdate")),
		"counts as Forbid":                               with(crd, strategy("crd: {concurrencyPolicy: Queue}")),
		"the nodes are set up as amazonlinux2":           with(annotated(v1alpha1.AnnotationOSFamily, "ubuntu")),
		"prefix-assignment-enabled] has no effect":       with(annotated(v1alpha1.AnnotationPrefixAssignment, "true")),
		"has no effect with the provisioner eks-managed": with(managed, strategy("rollingUpdate: {maxUnavailable: 2}")),
	} {
		t.Run(note, func(t *testing.T) {
			notes, err := Prepare(groupWith(t, patches...), v1alpha1.TypeLaunchTemplate)
			NewWithT(t).Expect(notes, err).To(ConsistOf(ContainSubstring(note)))
		})
	}
}

func TestSoundGroupsPassInSilence(t *testing.T) {
	for name, patches := range map[string][]string{
		"eks": nil, "managed": with(managed), "fargate": with(fargate), "crd": with(crd),
		"any volume type without eks.type": with(volume("type: standard")),
		"a quoted empty label":             with(config(`labels: {a: '""'}`)),
		"an empty placement":               with(config("placement: {}")),
		"our own ownership tag":            with(config("tags: [{key: " + v1alpha1.TagName + ", value: web}]")),
		"the most tags":                    with(config("tags: " + repeated("{key: k%d}", 45))),
		"the longest name":                 with(named(103), noRoleLabel),
		"an unused price of any form":      with(config("spotPrice: cheap")),
	} {
		t.Run(name, func(t *testing.T) {
			group := groupWith(t, patches...)
			NewWithT(t).Expect(Prepare(group, v1alpha1.TypeLaunchTemplate)).To(BeEmpty())
			NewWithT(t).Expect(ClusterName(group)).To(Equal("prod"))
		})
	}
}

func TestDefaultsAndSpellings(t *testing.T) {
	usual := with(onTemplate, volume("type: gp2, size: 32, deleteOnTermination: true"), strategy(`type: rollingUpdate,
  rollingUpdate: {maxUnavailable: 1, drainTimeoutSeconds: 900, onDrainTimeout: Hold}`))
	for _, test := range []struct{ given, want string }{
		{"spec: {provisioner: EKS}", "{}"},
		{strategy("type: ROLLINGUPDATE, rollingUpdate: {maxUnavailable: 0}"), "{}"},
		{strategy("rollingUpdate: {maxUnavailable: 30%}"), strategy("rollingUpdate: {maxUnavailable: 30%}")},
		{config("image: LATEST"), config("image: latest")},
		{config("userData: [{stage: prebootstrap}]"), config("userData: [{stage: PreBootstrap}]")},
		{config("suspendProcesses: [Launch, x, AZRebalance, Launch]"), config("suspendProcesses: [AZRebalance, Launch]")},
		{config("metricsCollection: [ALL, GroupMinSize]"), config("metricsCollection: [" + strings.Join(Metrics, ",") + "]")},
		{hook(""), config("lifecycleHooks: [{name: a, lifecycle: Launch, defaultResult: ABANDON, heartbeatTimeout: 300}]")},
		{mixed("spotPools: 0"), config("mixedInstancesPolicy: {instancePool: SubFamilyFlexible, strategy: LowestPrice}")},
		{
			config("mixedInstancesPolicy: {instanceTypes: [{type: a}]}"),
			config("mixedInstancesPolicy: {instanceTypes: [{type: a, weight: 1}], strategy: CapacityOptimized}"),
		},
		{crd, strategy(`type: crd, rollingUpdate: null, crd: {spec: x, crdName: x, statusJSONPath: x,
  statusSuccessString: a, statusFailureString: b, concurrencyPolicy: Forbid, maxRetries: 3}`)},
	} {
		t.Run(test.given, func(t *testing.T) {
			group := groupWith(t, test.given)
			NewWithT(t).Expect(Prepare(group, v1alpha1.TypeLaunchTemplate)).Error().NotTo(HaveOccurred())
			NewWithT(t).Expect(group).To(BeComparableTo(groupWith(t, slices.Concat(usual, with(test.want))...)))
		})
	}
	NewWithT(t).Expect(slices.IsSorted(Processes) && slices.IsSorted(Metrics)).To(BeTrue())
}

func TestRoleLabels(t *testing.T) {
	g, own := NewWithT(t), config(`labels: {a: b, empty: '""', node.kubernetes.io/role: mine}`)
	g.Expect(RoleLabels(groupWith(t, own), "1.16")).To(Equal(map[string]string{"a": "b", "empty": "", v1alpha1.LabelRole: "web"}))
	g.Expect(RoleLabels(groupWith(t), "1.15")).To(HaveKeyWithValue("node-role.kubernetes.io/web", ""))
	g.Expect(RoleLabels(groupWith(t, noRoleLabel), "1.15")).To(BeEmpty())
	g.Expect(RoleLabels(groupWith(t, own, annotated(v1alpha1.AnnotationDefaultLabels, "a=c, bare,")), "1.33")).
		To(Equal(map[string]string{"a": "c", "bare": "", "empty": "", v1alpha1.LabelRole: "mine"}))
}

func TestAnySpecIsPreparedTheSameWayEachTime(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, group := NewWithT(t), &v1alpha1.InstanceGroup{}
		randfill.NewWithSeed(rapid.Int64().Draw(t, "seed")).NilChance(0.2).NumElements(0, 3).Fill(&group.Spec)
		group.Spec.Provisioner = rapid.SampledFrom([]string{"EKS", "eks", "eks-managed", "eks-fargate", ""}).Draw(t, "provisioner")
		group.Spec.Strategy.Type = rapid.SampledFrom([]string{"", "crd", "Managed", "x"}).Draw(t, "strategy")
		twin := group.DeepCopy()

		outcome := fmt.Sprint(Prepare(group, v1alpha1.TypeLaunchTemplate))
		g.Expect(fmt.Sprint(Prepare(twin, v1alpha1.TypeLaunchTemplate))).To(Equal(outcome))
		_, _ = Prepare(twin, v1alpha1.TypeLaunchTemplate)
		g.Expect(twin).To(Equal(group), "preparing a prepared group changes nothing")
	})
}
