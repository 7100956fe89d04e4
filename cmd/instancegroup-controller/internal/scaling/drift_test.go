package scaling

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

func TestWhatAWSFillsInIsNotDrift(t *testing.T) {
	want := cloud.Launch{
		SecurityGroups: []string{"sg-1", "sg-2"}, SpotPrice: "0.1",
		Volumes: []cloud.Volume{{Device: "a", Type: "gp3", Size: 1}, {Device: "b", SnapshotID: "snap-1"}},
	}
	have := cloud.Launch{
		SecurityGroups: []string{"sg-2", "sg-1"}, SpotPrice: "0.100000", Licenses: []string{},
		Placement: cloud.Placement{Tenancy: "default"},
		Metadata:  cloud.Metadata{Endpoint: "enabled", Tokens: "optional", HopLimit: 1, InstanceTags: "disabled"},
		Volumes: []cloud.Volume{
			{Device: "b", SnapshotID: "snap-1", Size: 8},
			{Device: "a", Type: "gp3", Size: 1, IOPS: 3000, Throughput: 125, Encrypted: new(false), DeleteOnTermination: new(true)},
		},
	}
	NewWithT(t).Expect(fieldDrift(want, have)).To(BeEmpty())
}

func TestEachLaunchSettingDrifts(t *testing.T) {
	for field, launch := range map[string]cloud.Launch{
		"image": {Image: "x"}, "instanceType": {InstanceType: "x"}, "keyPairName": {KeyName: "x"},
		"instanceProfileName": {ProfileARN: "x"}, "securityGroups": {SecurityGroups: []string{"x"}},
		"volumes": {Volumes: []cloud.Volume{{}}}, "metadataOptions": {Metadata: cloud.Metadata{Tokens: "required"}},
		"placement": {Placement: cloud.Placement{Tenancy: "host"}}, "spotPrice": {SpotPrice: "1"},
		"licenseSpecifications": {Licenses: []string{"x"}},
		"tagSpecifications":     {Tags: map[string]map[string]string{"volume": {"a": "b"}}},
	} {
		NewWithT(t).Expect(fieldDrift(launch, cloud.Launch{})).To(ConsistOf(field))
		NewWithT(t).Expect(fieldDrift(cloud.Launch{}, launch)).To(ConsistOf(field))
	}
}

func driftOf(d *decision, userData string) []string {
	have := d.intent.Launch
	have.UserData = userData
	return d.drift(&have)
}

func TestAdoptedUserDataStaysUntilTheSpecOrTheTextChanges(t *testing.T) {
	for _, text := range []string{inherited("normal"), "something that no parser knows"} {
		g, first := NewWithT(t), newDecision(t)
		g.Expect(driftOf(first, text)).To(BeEmpty())
		g.Expect(driftOf(newDecision(t, after(first)), text)).To(BeEmpty())
		g.Expect(driftOf(newDecision(t, after(first), labelled), text)).NotTo(BeEmpty())
		g.Expect(driftOf(newDecision(t, after(first)), text+"echo edited\n")).To(ConsistOf("userData"))
	}
}

func TestOurOwnUserDataNeedsNoStatus(t *testing.T) {
	g, ours := NewWithT(t), newDecision(t)
	text := ours.intent.UserData
	g.Expect(driftOf(ours, text)).To(BeEmpty())
	g.Expect(driftOf(newDecision(t, labelled), text)).NotTo(BeEmpty())
	g.Expect(driftOf(newDecision(t), text+"echo edited\n")).NotTo(BeEmpty())
	g.Expect(driftOf(newDecision(t, after(ours)), "something that no parser knows")).NotTo(BeEmpty())
	g.Expect(driftOf(newDecision(t, after(ours)), inherited("normal"))).To(BeEmpty(), "the predecessor ran in between")
}

func TestASpotPriceThatWasIgnoredReplacesNoNode(t *testing.T) {
	g, d := NewWithT(t), newDecision(t, func(d *decision) { d.config.SpotPrice = "0.5" })
	g.Expect(driftOf(d, inherited("spot"))).To(BeEmpty())
	g.Expect(d.plan.Status.Lifecycle).To(Equal(v1alpha1.LifecycleNormal))
	g.Expect(d.plan.Notes).To(ConsistOf(ContainSubstring("useSpotPrice"), ContainSubstring("lifecycle label")))
}

func TestAVersionOfOursNeverDriftsFromItsIntent(t *testing.T) {
	g, d := NewWithT(t), newDecision(t)
	d.launches.template = &cloud.TemplateVersion{
		TemplateName: "prod-a-web-20260102030405", Number: 4, IsDefault: true, Description: d.describeVersion(4),
	}
	_, settled := d.keepTemplate()
	g.Expect(settled).To(BeTrue())

	d.launches.template.Number = 5 // Someone's copy.
	_, settled = d.keepTemplate()
	g.Expect(settled).To(BeFalse())
	g.Expect(d.plan.Status.Drift).To(ContainElement("image"))
}

func TestAConfigurationKeepsItsNameUntilItsContentChanges(t *testing.T) {
	nameOf := func(d *decision) string {
		d.keepConfiguration()
		return d.plan.Steps[0].(cloud.CreateLaunchConfiguration).Name
	}
	g, first := NewWithT(t), newDecision(t, onConfigurations)
	g.Expect(nameOf(first)).To(Equal("prod-a-web-20260102030405"))
	g.Expect(first.plan.RecordFirst).To(BeTrue())
	g.Expect(nameOf(newDecision(t, onConfigurations, after(first)))).To(Equal("prod-a-web-20260102030405"))
	g.Expect(nameOf(newDecision(t, onConfigurations, after(first), labelled))).To(Equal("prod-a-web-20260102030406"))
}
