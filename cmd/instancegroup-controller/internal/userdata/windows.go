package userdata

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf16"
)

// Each generation of the launch agent has its own way to run user data again at the next boot.
const windowsIfWarming = `$igState = ''
try {
  $igMetadata = 'http://169.254.169.254/latest'
  $igToken = Invoke-RestMethod -Method Put -Uri "$igMetadata/api/token" -Headers @{'X-aws-ec2-metadata-token-ttl-seconds' = '300'}
  $igHeaders = @{'X-aws-ec2-metadata-token' = $igToken}
  $igState = Invoke-RestMethod -Uri "$igMetadata/meta-data/autoscaling/target-lifecycle-state" -Headers $igHeaders
} catch { Write-Warning "Cannot read the target lifecycle state: $_" }
if ($igState -like '*Warmed*') {
  $igAgent = "$env:ProgramFiles\Amazon\EC2Launch\EC2Launch.exe"
  if (Test-Path $igAgent) { & $igAgent reset }
  else { & "$env:ProgramData\Amazon\EC2-Windows\Launch\Scripts\InitializeInstance.ps1" -Schedule }
  exit 0
}
`

var (
	// agentTag is what the launch agent looks for, before PowerShell sees anything.
	agentTag = regexp.MustCompile(`(?i)</?(powershell|script|persist|detach|runAsLocalSystem)`)
	// PowerShell takes typographic quotes for quotes, and may read other bytes beyond ASCII as them.
	unquotable = regexp.MustCompile(`<[/A-Za-z]|[^\t\n -~]`)
)

func (in *inputs) writeWindows() string {
	call := `& "$env:ProgramFiles\Amazon\EKS\Start-EKSBootstrap.ps1" -EKSClusterName ` + powerShellString(in.cluster)
	if in.endpoint != "" && in.ca != "" {
		call += " -APIServerEndpoint " + powerShellString(in.endpoint) + " -Base64ClusterCA " + powerShellString(in.ca)
	}
	if in.runtime != "" {
		call += " -ContainerRuntime " + powerShellString(in.runtime)
	}
	call += " -KubeletExtraArgs " + powerShellString(strings.Join(in.kubeletFlags(), " ")) + " 3>&1 4>&1 5>&1 6>&1\n"
	return "<powershell>\n" + in.openSeal() + powerShellStage(in.pre) + windowsIfWarming + call + powerShellStage(in.post) +
		"</powershell>\n"
}

// powerShellStage hides scripts that hold one of the agent's tags in a string, and runs that in the same scope.
func powerShellStage(scripts stage) string {
	text := scripts.text()
	if agentTag.MatchString(text) {
		return ". ([scriptblock]::Create(" + powerShellString(text) + "))\n"
	}
	return text
}

// powerShellString is an expression in ASCII, with no tag in it, whose value is the text.
func powerShellString(text string) string {
	doubled := strings.ReplaceAll(text, "'", "''")
	if !unquotable.MatchString(doubled) {
		return "'" + doubled + "'"
	}
	return "('" + unquotable.ReplaceAllStringFunc(doubled, func(found string) string {
		var codes strings.Builder
		for _, unit := range utf16.Encode([]rune(found)) {
			fmt.Fprintf(&codes, "[char]%d+", unit)
		}
		return "'+" + codes.String() + "'"
	}) + "')"
}
