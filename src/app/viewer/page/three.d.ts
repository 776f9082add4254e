// The part of three.js r111 that the page uses. Debian's package has no declarations.
declare namespace THREE {
  class Vector3 {
    constructor(x?: number, y?: number, z?: number);
    x: number;
    y: number;
    z: number;
    set(x: number, y: number, z: number): this;
    setY(y: number): this;
    copy(v: Vector3): this;
    clone(): Vector3;
    fromArray(array: ArrayLike<number>, offset?: number): this;
    toArray(): number[];
    add(v: Vector3): this;
    addScaledVector(v: Vector3, scale: number): this;
    sub(v: Vector3): this;
    multiplyScalar(scale: number): this;
    lerp(v: Vector3, share: number): this;
    cross(v: Vector3): this;
    dot(v: Vector3): number;
    normalize(): this;
    length(): number;
    distanceTo(v: Vector3): number;
    project(camera: Camera): this;
  }
  class Box3 {
    constructor(min?: Vector3, max?: Vector3);
    min: Vector3;
    max: Vector3;
    isEmpty(): boolean;
    containsPoint(point: Vector3): boolean;
    clone(): Box3;
    union(box: Box3): this;
    expandByPoint(point: Vector3): this;
    expandByScalar(by: number): this;
    getCenter(result: Vector3): Vector3;
    getSize(result: Vector3): Vector3;
  }
  class Ray {
    constructor(origin: Vector3, direction: Vector3);
    origin: Vector3;
    direction: Vector3;
    distanceToPoint(point: Vector3): number;
    intersectsBox(box: Box3): boolean;
    intersectTriangle(a: Vector3, b: Vector3, c: Vector3, frontOnly: boolean, result: Vector3): Vector3 | null;
  }
  class Raycaster {
    ray: Ray;
    setFromCamera(screen: { x: number; y: number }, camera: Camera): void;
  }

  class BufferAttribute {
    constructor(array: ArrayLike<number>, size: number, normalized?: boolean);
  }
  class InstancedBufferAttribute extends BufferAttribute {}
  class BufferGeometry {
    index: BufferAttribute | null;
    attributes: Record<string, BufferAttribute>;
    setAttribute(name: string, attribute: BufferAttribute): this;
    setIndex(index: BufferAttribute | null): void;
    translate(x: number, y: number, z: number): this;
    rotateX(radians: number): this;
    dispose(): void;
  }
  class InstancedBufferGeometry extends BufferGeometry {
    maxInstancedCount: number;
  }
  class BoxBufferGeometry extends BufferGeometry {}
  class SphereBufferGeometry extends BufferGeometry {
    constructor(radius: number, around: number, down: number);
  }
  class CylinderBufferGeometry extends BufferGeometry {
    constructor(top: number, bottom: number, height: number, around: number);
  }
  class ShapeBufferGeometry extends BufferGeometry {
    constructor(shape: Shape, segments: number);
  }
  class Shape {
    holes: Shape[];
    moveTo(x: number, y: number): void;
    setFromPoints(points: { x: number; y: number }[]): void;
    absarc(x: number, y: number, radius: number, from: number, to: number, clockwise: boolean): void;
  }
  class ShaderMaterial {
    constructor(parameters: object);
    dispose(): void;
  }

  class Object3D {
    children: Object3D[];
    position: Vector3;
    rotation: { set(x: number, y: number, z: number, order: string): void };
    visible: boolean;
    frustumCulled: boolean;
    renderOrder: number;
    add(...objects: Object3D[]): this;
    remove(object: Object3D): this;
    updateMatrixWorld(): void;
  }
  class Group extends Object3D {}
  class Scene extends Object3D {}
  class Mesh extends Object3D {
    constructor(geometry: BufferGeometry, material: ShaderMaterial);
    geometry: BufferGeometry;
  }
  class LineSegments extends Mesh {}
  class Camera extends Object3D {
    updateProjectionMatrix(): void;
  }
  class PerspectiveCamera extends Camera {}
  class OrthographicCamera extends Camera {}
  class WebGLRenderer {
    constructor(parameters: object);
    setClearColor(colour: string): void;
    setPixelRatio(ratio: number): void;
    setSize(width: number, height: number, setStyle: boolean): void;
    render(scene: Scene, camera: Camera): void;
  }
  const DoubleSide: number;
  const GreaterDepth: number;
}
