package codelang.compiler.library;

import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The crypto and jwt modules, against published vectors and Python's libraries. */
final class SecretsTest {
  private static final String PYTHON = "/usr/bin/python3"; // The one that has Debian's packages.

  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path directory) {
    workspace = Libraries.needing(new Workspace(directory), "crypto", "jwt");
  }

  @ParameterizedTest
  @ValueSource(strings = {"crypto", "jwt"})
  void transcript(String module) throws IOException {
    Transcript.of(module).verify(workspace.sanitized(), "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"address", "thread"})
  void backgroundHashesAllArriveAndHoldTheProgramOpen(String sanitizer) {
    Libraries.under(sanitizer, workspace)
        .run(
            """
            link "crypto" as crypto
            link "console" as c
            right = 0
            Hashed { n, result } =>
                loop guess over ["p$n", "wrong"]
                    then = Checked { expected = guess ≠ "wrong", result = "replaced" }
                    emit Verify { password = guess, hash = result.hash, then = then } to crypto
            Checked { expected, result } =>
                if result = VerifyResult { valid = expected }, right += 1
                if right = 16, emit Print { value = "all" } to c
            loop each over [1, 2, 3, 4, 5, 6, 7, 8]
                emit Hash { password = "p$each", cost = 4, then = Hashed { n = each } } to crypto
            """)
        .prints("all\n");
  }

  @Test
  void pythonAndTheModulesAcceptEachOthersWork() {
    workspace
        .build(
            """
            link "console" as c
            link "crypto" as crypto
            link "json" as json
            link "jwt" as jwt
            loop
                emit ReadLine to c get { value as line }
                if line = null, break
                emit Parse { text = line } to json get { value as particle }
                emit particle to jwt get signing
                emit particle to crypto get hashing
                answer = signing
                if answer = null, answer = hashing
                emit Print { value = "$answer" } to c
            """)
        .write(
            "peer.py",
            """
            import base64, bcrypt, json, jwt, subprocess, time
            from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

            program = subprocess.Popen("./program", stdin=-1, stdout=-1, bufsize=0)
            def ask(particle, **fields):
                program.stdin.write(json.dumps({"_class": particle, **fields}).encode() + b"\\n")
                return json.loads(program.stdout.readline())

            password = "caf\\u00e9"
            assert bcrypt.checkpw(password.encode(), ask("Hash", password=password, cost=4)["hash"].encode())
            theirs = bcrypt.hashpw(password.encode(), bcrypt.gensalt(4)).decode()
            assert ask("Verify", password=password, hash=theirs)["valid"]

            seed = ask("GenerateKeypair")["private_key"]
            pair = Ed25519PrivateKey.from_private_bytes(base64.urlsafe_b64decode(seed + "="))
            now = int(time.time())
            for config, private, public, algorithm in [
                    ({"secret": "k" * 70}, "k" * 70, "k" * 70, "HS256"),
                    ({"private_key": seed}, pair, pair.public_key(), "EdDSA")]:
                ask("Config", **config)
                for sub in ["a", "ab", "abc", password + "???>>>"]:
                    claims = jwt.decode(ask("Sign", sub=sub, expires_in=600)["token"], public, [algorithm])
                    assert claims == {"sub": sub, "role": "", "iat": claims["iat"], "exp": claims["iat"] + 600}
                def decode(claims):
                    return ask("Decode", token=jwt.api_jws.encode(json.dumps(claims).encode(), private, algorithm))
                assert decode({"sub": password, "role": 7, "nbf": now}) == {
                    "_class": "DecodeResult", "valid": True, "sub": password, "role": "", "exp": 0}
                assert decode({"exp": now + 600.5})["exp"] == now + 600.5
                for claims in [{"exp": now}, {"exp": "never"}, {"exp": None}, {"nbf": now + 600}, ["a"]]:
                    assert not decode(claims)["valid"], claims
                assert not ask("Decode", token=jwt.encode({"sub": "a"}, None, "none"))["valid"]
            program.stdin.close()
            print(program.wait())
            """)
        .exec(PYTHON, "peer.py")
        .prints("0\n");
  }
}
