"""Uses each name of the API, and prints what it got."""

import json

from pipeline import api

if __name__ == "__main__":
    proof = api.build("issues/1-1", edition="proof", only="verdict.md", cache=True, strict=True)
    got = {
        "written": [path.name for path in proof.write("outbox")],
        "files": list(proof.files),
        "starts": proof.data[:5].decode(),
        "problems": [str(problem) for problem in proof.problems],
        "index": json.loads(api.index(format="json", games="RC", volumes="1").data)[0],
    }
    try:
        api.build("issues/1-1", edition="poster")
    except api.UsageError as error:
        got["usage"] = isinstance(error, ValueError)
    try:
        api.build("issues/1-9")
    except api.InputError as error:
        got["input"] = [[p.severity, p.code, p.file.name, p.line] for p in error.problems]
    got["site"] = len(api.write_site(".", "site", volumes="1"))
    print(json.dumps(got))
