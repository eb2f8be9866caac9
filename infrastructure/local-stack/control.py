"""Lets tests and people steer the stack, under /_inlet/. No bucket can have that name."""

import json
from typing import Any

from werkzeug.exceptions import NotFound
from werkzeug.wrappers import Request, Response

from gateway import Fault, Gateway
from loopback import App


def with_control(gateway: Gateway) -> App:
    def app(request: Request) -> Response:
        if not request.path.startswith("/_inlet/"):
            return gateway.forward(request)
        return Response(json.dumps(steer(request)), content_type="application/json")

    def steer(request: Request) -> Any:
        match request.method, request.path.split("/")[2:]:
            case "GET", ["state"]:
                pass
            case "POST", ["invoke", name] if name in gateway.functions:
                return vars(gateway.functions[name].invoke(json.loads(request.get_data() or "{}")))
            case "POST", ["fault"]:
                gateway.faults.append(Fault(**json.loads(request.get_data())))
            case "POST", ["time-left", name] if name in gateway.functions:
                gateway.functions[name].seconds_told = json.loads(request.get_data())
            case "POST", ["resume"]:
                gateway.resume()
            case _:
                raise NotFound()
        return _state_of(gateway)

    return Request.application(app)


def _state_of(gateway: Gateway) -> dict[str, Any]:
    return {
        "calls": dict(gateway.calls),
        "meter": gateway.meter.totals(),
        "denied": gateway.denied,
        "waiting_faults": len(gateway.faults),
        "functions": {
            name: {"running": function.running, "errors": function.errors}
            for name, function in gateway.functions.items()
        },
    }
