package awsclient_test

import (
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
)

var _ = Describe("Errors", func() {
	var (
		fake *fakeaws.AWS
		a    account
		aws  cloud.API
	)
	BeforeEach(func() {
		fake, a = startFake(fakeaws.Options{})
		aws = a.connect(unhurried).Pass()
	})

	attach := cloud.AttachPolicy{Role: "policy-makers", PolicyARN: workerPolicy}
	DescribeTable("have a kind", func(step cloud.Step, code, message string, kind cloud.ErrorKind) {
		fake.Fail(fakeaws.Fault{Code: code, Message: message})
		Expect(aws.Do(ctx, step)).To(And(beOfKind(kind), HaveField("Code", code)))
	},
		EntryDescription("%s: %s: %s (%d)"),
		Entry(nil, cloud.DeleteRole{Name: "web"}, "AccessDenied", "no", cloud.Denied),
		Entry(nil, cloud.DeleteTemplate{Name: "web"}, "UnauthorizedOperation", "no", cloud.Denied),
		Entry(nil, cloud.DeleteNodeGroup{Cluster: cluster, Name: "web"}, "AccessDeniedException", "no", cloud.Denied),
		Entry(nil, cloud.DeleteRole{Name: "web"}, "ConcurrentModification", "busy", cloud.NotYet),
		Entry(nil, cloud.DeleteRole{Name: "web"}, "DeleteConflict", "It has a policy.", cloud.Failed),
		Entry(nil, attach, "NoSuchEntity", "The role with name policy-makers cannot be found.", cloud.NotYet),
		Entry(nil, attach, "NoSuchEntity", "Policy "+workerPolicy+" does not exist.", cloud.Failed),
		Entry(nil, attach, "LimitExceeded", "PoliciesPerRole: 10", cloud.Failed),
		Entry(nil, cloud.AddRoleToProfile{Role: "web", Profile: "web"}, "LimitExceeded", "full", cloud.NotYet),
		Entry(nil, cloud.CreateScalingGroup{Name: "web"}, "AlreadyExists", "taken", cloud.NotYet),
		Entry(nil, cloud.CreateScalingGroup{Name: "web"}, "ValidationError", "Invalid IAM Instance Profile ARN", cloud.NotYet),
		Entry(nil, cloud.CreateLaunchConfiguration{Name: "web"}, "ValidationError", "Invalid IamInstanceProfile: web", cloud.NotYet),
		Entry(nil, cloud.CreateScalingGroup{Name: "web"}, "ValidationError", "It has no associated IAM Roles", cloud.NotYet),
		Entry(nil, cloud.UpdateScalingGroup{Name: "web"}, "ValidationError", "The group web is pending delete.", cloud.NotYet),
		Entry(nil, cloud.UpdateScalingGroup{Name: "web"}, "ValidationError", "AutoScalingGroup name not found", cloud.Failed),
		Entry(nil, cloud.DeleteScalingGroup{Name: "web"}, "ScalingActivityInProgress", "busy", cloud.NotYet),
		Entry(nil, cloud.TerminateInstance{ID: "i-1"}, "ValidationError", "It is in a warm pool.", cloud.Failed),
		Entry(nil, cloud.EnterStandby{Group: "web", Instances: []string{"i-1"}},
			"ValidationError", "The instance i-1 is not in InService.", cloud.NotYet),
		Entry(nil, cloud.DeleteFargateProfile{Cluster: cluster, Name: "web"}, "ResourceInUseException", "busy", cloud.NotYet),
		Entry(nil, cloud.CreateFargateProfile{Cluster: cluster},
			"InvalidParameterException", "Misconfigured PodExecutionRole Trust Policy", cloud.NotYet),
		Entry(nil, cloud.CreateAccessEntry{Cluster: cluster}, "InvalidParameterException", "invalid principal.", cloud.NotYet),
		Entry(nil, cloud.CreateAccessEntry{Cluster: cluster}, "ResourceNotFoundException", "No cluster found", cloud.Failed),
	)

	userData := base64.StdEncoding.EncodeToString([]byte(strings.Repeat("export TOKEN=secret\n", 10)))
	DescribeTable("read the same on every try, and hold no secret", func(message, want string) {
		fake.Fail(fakeaws.Fault{Code: "Refused", Message: message})
		Expect(aws.Do(ctx, cloud.DeleteTemplate{Name: "web"})).To(MatchError("ec2:DeleteLaunchTemplate answered Refused: " + want))
	},
		Entry("an encoded message", "Not authorized. Encoded authorization failure message: a-Z_9", "Not authorized."),
		Entry("a session", "User: arn:aws:sts::1:assumed-role/ig/17351 may not", "User: arn:aws:sts::1:assumed-role/ig may not"),
		Entry("a request ID", "No (Service: EC2; Request ID: 0a1b-2c; Proxy: null)", "No (Service: EC2; Proxy: null)"),
		Entry("a token", "Action 123e4567-e89b-12d3-a456-426614174000 ended", "Action ... ended"),
		Entry("a time", "Signature expired: 20260101T101010Z is old", "Signature expired: ... is old"),
		Entry("a signed request", "No match.\n\nThe Canonical String for this request should\nx-amz-security-token:abc", "No match."),
		Entry("short user data", "Value 'c2VjcmV0' at 'userData' failed", "Value '...' at 'userData' failed"),
		Entry("long user data", "Cannot use "+userData+" here", "Cannot use ... here"),
		Entry("too many words", strings.Repeat("é ", 400), strings.Repeat("é ", 333)+"..."),
	)

	It("name no port when AWS does not answer", func() {
		fake.Close()
		Expect(errorOf(aws.Role(ctx, "web"))).To(MatchError("iam:GetRole failed: connection refused"))
	})

	It("do not take a refusal of credentials for a refusal of the call", func() {
		token := GinkgoT().TempDir() + "/token"
		Expect(os.WriteFile(token, []byte("token"), 0o600)).To(Succeed())
		sts := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "<ErrorResponse><Error><Code>AccessDenied</Code><Message>No.</Message></Error></ErrorResponse>",
				http.StatusForbidden)
		}))
		DeferCleanup(sts.Close)
		a.env = append(a.env, "AWS_ACCESS_KEY_ID=", "AWS_SECRET_ACCESS_KEY=", "AWS_ENDPOINT_URL_STS="+sts.URL,
			"AWS_WEB_IDENTITY_TOKEN_FILE="+token, "AWS_ROLE_ARN="+iamPrefix+"role/controller")
		Expect(errorOf(a.connect(unhurried).Pass().Role(ctx, "web"))).To(
			And(beOfKind(cloud.Failed), MatchError("iam:GetRole failed: there are no credentials: AccessDenied: No.")))
	})

	DescribeTable("are never taken for absence", func(read func() (any, error)) {
		lift := fake.Throttle("", "")
		Expect(errorOf(read())).To(beOfKind(cloud.Failed))
		lift()
		lift = fake.Deny("", "")
		Expect(errorOf(read())).To(And(MatchError(ContainSubstring("not authorized")), beOfKind(cloud.Denied)))
		lift()
		Expect(read()).To(BeZero())
	},
		Entry("a cluster", func() (any, error) { return aws.Cluster(ctx, "none") }),
		Entry("an instance type", func() (any, error) { return aws.InstanceType(ctx, "z9.none") }),
		Entry("a parameter", func() (any, error) { return aws.Parameter(ctx, "/none") }),
		Entry("a role", func() (any, error) { return aws.Role(ctx, "none") }),
		Entry("policies", func() (any, error) { return aws.AttachedPolicies(ctx, "none") }),
		Entry("a profile", func() (any, error) { return aws.InstanceProfile(ctx, "none") }),
		Entry("a template", func() (any, error) { return aws.LatestTemplateVersion(ctx, "none") }),
		Entry("versions", func() (any, error) { return aws.TemplateVersionNumbers(ctx, "none") }),
		Entry("a configuration", func() (any, error) { return aws.LaunchConfiguration(ctx, "none") }),
		Entry("a group", func() (any, error) { return aws.ScalingGroup(ctx, "none") }),
		Entry("hooks", func() (any, error) { return aws.LifecycleHooks(ctx, "none") }),
		Entry("a warm pool", func() (any, error) { return aws.WarmPool(ctx, "none") }),
		Entry("activities", func() (any, error) { return aws.ScalingFailure(ctx, "none") }),
		Entry("an access entry", func() (any, error) { return aws.AccessEntry(ctx, cluster, iamPrefix+"role/none") }),
		Entry("a node group", func() (any, error) { return aws.NodeGroup(ctx, cluster, "none") }),
		Entry("an update", func() (any, error) { return aws.LatestVersionUpdate(ctx, cluster, "none") }),
		Entry("a Fargate profile", func() (any, error) { return aws.FargateProfile(ctx, cluster, "none") }),
	)

	It("include a version that AWS kept", func() {
		number := fake.AddVersion("web", fakeaws.Launch{})
		Expect(aws.Do(ctx, cloud.DeleteTemplateVersions{Template: "web", Numbers: []int64{number}})).To(beOfKind(cloud.Failed))
	})

	It("of a launch are told", func() {
		a.image = fake.AddImage(fakeaws.Image{NoCapacity: true})
		do(aws, a.groupSteps("web", 1)...)
		Expect(aws.ScalingFailure(ctx, "web")).To(ContainSubstring("capacity"))
	})

	It("of tagging leave a role and an access entry untagged", func() {
		role := iamPrefix + "role/web"
		fake.Fail(fakeaws.Fault{Operation: "CreateRole", Code: "AccessDenied", Times: 1})
		fake.Fail(fakeaws.Fault{Operation: "CreateAccessEntry", Code: "AccessDeniedException", Times: 1})
		do(aws, cloud.CreateRole{Name: "web", Service: "ec2.amazonaws.com", Tags: owner},
			cloud.CreateAccessEntry{Cluster: cluster, PrincipalARN: role, Entry: cloud.AccessEntry{Type: "EC2_LINUX", Tags: owner}})
		Expect(aws.Role(ctx, "web")).To(having("Tags", BeEmpty()))
		Expect(aws.AccessEntry(ctx, cluster, role)).To(having("Tags", BeEmpty()))
	})
})
